// A choice between the elements of one array needs no branch.
// BUFFER 0: int 1
// BUFFER 1: int 20
// BUFFER 1: int 30
// EXPECT 0: int 30
// CHECK-NOT: OpSwitch
RWStructuredBuffer<int> data : register(u0);
RWStructuredBuffer<int> several[2] : register(u1);

[numthreads(1, 1, 1)] void main()
{
    RWStructuredBuffer<int> chosen = several[0];
    if (data[0])
        chosen = several[data[0]];
    data[0] = chosen[0];
}

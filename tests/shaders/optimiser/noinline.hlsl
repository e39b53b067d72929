// A kept call shares statics with its caller, and takes promoted variables by pointer.
// BUFFER 0: int 3 0
// EXPECT 0: int 12 2
// CHECK-COUNT 2: OpFunctionCall
RWStructuredBuffer<int> data : register(u0);
static int calls;

[noinline] void twice(inout int x)
{
    x *= 2;
    calls++;
}

[numthreads(1, 1, 1)] void main()
{
    int x = data[0];
    twice(x);
    twice(x);
    data[0] = x;
    data[1] = calls;
}

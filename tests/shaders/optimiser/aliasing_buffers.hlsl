// A store may change what another index of a writable buffer holds, so both loads happen.
// BUFFER 0: int 1 0
// EXPECT 0: int 5 51
RWStructuredBuffer<int> data : register(u0);

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    int before = data[0];
    data[id] = 5;
    data[1] = 10 * data[0] + before;
}

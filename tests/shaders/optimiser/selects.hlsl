// A short `if` becomes selects, but not one that divides or asks for a branch.
// BUFFER 0: int 0 4
// EXPECT 0: int 11 13
// CHECK-COUNT 2: OpSelectionMerge
// CHECK: OpSelect %int
RWStructuredBuffer<int> data : register(u0);

[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    int x = data[id], y = 1;
    if (x > 2)
        y = x + 1;
    if (x != 0)
        y += 32 / x;
    [branch] if (x == 0)
        y += 10;
    data[id] = y;
}

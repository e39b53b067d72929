// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 0 0 0 -1 0 0 0 0
// BUFFER 1: int 0 0 7 7 0
// EXPECT 0: int 6 -2 1 -16 15 5 4 28
// EXPECT 1: int -2 -1 9 7 7
RWStructuredBuffer<int> numbers : register(u0);
RWByteAddressBuffer bytes : register(u1);
groupshared uint total;

[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    int centred = (int)id - 2;
    if (id == 0)
        total = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(total, 7);
    InterlockedAdd(numbers[0], id);
    InterlockedMin(numbers[1], centred);
    InterlockedMax(numbers[2], centred);
    InterlockedAnd(numbers[3], ~(1u << id));
    InterlockedOr(numbers[4], 1u << id);
    InterlockedCompareStore(numbers[5], 0, 5);
    InterlockedXor(numbers[6], id + 1);
    bytes.InterlockedMin(0, centred);
    bytes.InterlockedMax(4, (uint)centred);
    AllMemoryBarrierWithGroupSync();
    if (id == 0) {
        uint original;
        InterlockedExchange(numbers[7], total, original);
        bytes.InterlockedCompareExchange(8, 7, 9, original);
        bytes.InterlockedCompareStore(12, 8, 9);
        bytes.Store(16, original);
    }
}

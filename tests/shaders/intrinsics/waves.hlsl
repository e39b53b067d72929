// RUN: hlslc -T cs_6_0 -fspv-target-env=vulkan1.1
// RUN: hlslc-glslang -D -V -S comp -e main --target-env vulkan1.1
// BUFFER 0: int 0*24
// EXPECT 0: int 2 -1 2 15   0 1 2 3   0 -1 -1 0   2 1 0 -1   0 0 1 1   2 10 1 -1
RWStructuredBuffer<int> results : register(u0);

[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    int x = (int)id - 1;
    bool is_odd = id & 1;
    int4 reduced = {WaveActiveSum(x), WaveActiveMin(x), WaveActiveMax(x), WaveActiveBitOr(1u << id)};
    int4 votes = {WaveActiveCountBits(is_odd), WaveActiveBallot(is_odd).x,
                  WaveActiveAnyTrue(is_odd) && !WaveActiveAllTrue(is_odd) && !WaveActiveAllEqual(x),
                  WaveReadLaneFirst(x)};
    results[id] = reduced[id];
    results[4 + id] = WaveGetLaneIndex();
    results[8 + id] = WavePrefixSum(x);
    results[12 + id] = WaveReadLaneAt(x, 3 - id);
    results[16 + id] = WavePrefixCountBits(is_odd);
    results[20 + id] = votes[id];
}

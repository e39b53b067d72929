// A wave operation is neither shared with one outside its branch nor moved out of it.
// RUN: hlslc -T cs_6_0 -fspv-target-env=vulkan1.1
// BUFFER 0: uint 0 0 0 0
// EXPECT 0: uint 42 42 4 4
// CHECK-COUNT 2: OpGroupNonUniformIAdd
RWStructuredBuffer<uint> data : register(u0);

[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    uint result = WaveActiveSum(1);
    if (id < 2)
        result = 10 * result + WaveActiveSum(1);
    data[id] = result;
}

// RUN[dxc]: hlslc -T cs_6_0 -fspv-target-env=vulkan1.1
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main --target-env vulkan1.1
// BUFFER 0: int 9 9
// EXPECT[dxc] 0: int 1 0
// EXPECT[glslang] 0: int 0 0
RWStructuredBuffer<int2> results : register(u0);

[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    results[0] = WaveActiveAllEqual(uint2(5, id));
}

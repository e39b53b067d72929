// RUN: hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -fspv-extension=SPV_NV_compute_shader_derivatives
// NEEDS: VK_KHR_compute_shader_derivatives
// BUFFER 0: 0*32
// EXPECT 0: 1 4 9 9   1 4 1 0     0 9 4 4   1 8 1 0     9 0 1 1   5 4 1 0     4 1 0 0   5 8 1 0
RWStructuredBuffer<float4> results : register(u0);

[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    float x = id * id;
    results[2 * id] = float4(QuadReadAcrossX(x), QuadReadAcrossY(x), QuadReadAcrossDiagonal(x),
                             QuadReadLaneAt(x, 3 - id));
    results[2 * id + 1] = float4(ddx_fine(x), ddy_fine(x), QuadAny(id == 2), QuadAll(id != 2));
}

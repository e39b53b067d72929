// Spaces that differ only in their top bits do not overlap.
// CHECK: OpDecorate %source DescriptorSet 1073741824
Texture2D source : register(t0, space1073741824);
RWTexture2D<float4> target : register(u0);

[numthreads(1, 1, 1)] void main(uint2 id : SV_DispatchThreadID)
{
    target[id] = source[id];
}

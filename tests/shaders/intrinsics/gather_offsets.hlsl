// TEXTURE 0 r32f 2d 3x3: 1 2 3 4 5 6 7 8 9
// SAMPLER 1: nearest
// BUFFER 2: 0*8
// EXPECT 2: 1 2 4 5   4 6 5 5
Texture2D<float> image : register(t0);
SamplerState nearest : register(s1);
RWStructuredBuffer<float4> results : register(u2);

// A constant offset gives the first corner of its footprint; variable offset i gives component i.
[numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex)
{
    float2 at = 1.0 / 3;
    results[0] = image.GatherRed(nearest, at, int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1));
    results[1] = image.GatherRed(nearest, at, int2(zero, 0), int2(1, 0), int2(0, 1), int2(1, 1));
}

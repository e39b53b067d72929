// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// TEXTURE 0 r32f 2d 2x2/2: 1 2 3 4   9
// SAMPLER 1: nearest
// SAMPLER 2: linear
// BUFFER 3: 0*16
// EXPECT 3: 2 9 4 2.5   9 3 9 4   3 4 2 1   4 4 2 2
Texture2D<float> image : register(t0);
SamplerState nearest : register(s1);
SamplerState blended : register(s2);
RWStructuredBuffer<float4> results : register(u3);

float shifted(float2 at, int2 offset) { return image.SampleLevel(nearest, at, 0, offset); }

[numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex)
{
    results[0] = float4(image.SampleLevel(nearest, float2(0.75, 0.25), 0),
                        image.SampleLevel(nearest, 0.5, 1), shifted(0.25, int2(1, 1)),
                        image.SampleLevel(blended, 0.5, 0));
    results[1] = float4(image.SampleGrad(nearest, 0.25, float2(1, 0), float2(0, 1)),
                        image[uint2(0, 1)], image.mips[1][uint2(0, 0)],
                        image.Load(int3(0, 0, 0), int2(1, 1)));
    results[2] = image.Gather(nearest, 0.5);
    results[3] = image.GatherRed(nearest, 0.5, int2(zero + 1, 0));
}

// RUN: hlslc -T cs_6_8
// TEXTURE 0 d32f 2d 2x2: 0.1 0.4 0.6 0.9
// SAMPLER 1: less
// BUFFER 2: 0*8
// EXPECT 2: 0 1 1 0   1 1 0 0
Texture2D<float> depths : register(t0);
SamplerComparisonState less : register(s1);
RWStructuredBuffer<float4> results : register(u2);

[numthreads(1, 1, 1)] void main()
{
    results[0] = float4(depths.SampleCmpLevelZero(less, 0.25, 0.5),
                        depths.SampleCmpLevelZero(less, 0.25, 0.5, int2(0, 1)),
                        depths.SampleCmpLevel(less, 0.75, 0.5, 0),
                        depths.SampleCmpGrad(less, float2(0.75, 0.25), 0.5, 0, 0));
    results[1] = depths.GatherCmp(less, 0.5, 0.5);
}

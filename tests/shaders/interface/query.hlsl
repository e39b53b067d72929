// The expected file is what glslang 16 prints.
// RUN: hlslc-glslang -D -V -S frag -e main --amb
struct Light { float3 direction; float power; };
cbuffer Scene : register(b3) { float4x3 view; float unused; Light lights[2]; float4 tints[4]; };
float exposure;
Texture2D<int4> pictures[3];
Texture2D shadow;
SamplerComparisonState compare;
RWStructuredBuffer<Light> found;

float4 main(float2 uv : UV) : SV_Target
{
    found[found.IncrementCounter()].power = lights[1].power;
    return tints[1] * exposure + view[0].x + pictures[1][uint2(0, 0)] + shadow.SampleCmp(compare, uv, 0);
}

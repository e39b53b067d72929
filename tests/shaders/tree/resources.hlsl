// RUN: hlslc-glslang -D -V -S comp -e main --amb
Texture2D<float2> source : register(t1, space2);
Texture2D depth;
SamplerState linear_sampler;
SamplerComparisonState comparer;
RWTexture2D<uint> target;
RWStructuredBuffer<float> values;
ByteAddressBuffer bytes;
cbuffer Constants { row_major float3x2 transform; int3 location; };

[numthreads(8, 4, 1)] void main(uint3 id : SV_DispatchThreadID)
{
    float2 uv = mul(float3(source.Load(location), 1), transform);
    values[values.IncrementCounter()] = source.SampleLevel(linear_sampler, uv, 0, int2(1, 0)).y;
    target[id.xy] += depth.SampleCmpLevelZero(comparer, uv, 0.5);
    InterlockedMax(target[id.yx], bytes.Load(id.z));
}

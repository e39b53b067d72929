// An input is traced through the locals and parameters that only name it.
// RUN: hlslc -T ps_6_0
// CHECK: InterpolateAtCentroid
// CHECK: InterpolateAtSample
float2 at_sample(float2 value, uint index) { return EvaluateAttributeAtSample(value, index); }

float4 main(float4 colour : COLOR) : SV_Target
{
    float4 whole = colour;
    float2 part = whole.zw;
    return float4(EvaluateAttributeCentroid(whole.xy), at_sample(part, 1));
}

// Point at an underline, or click a message.
float4 main(float4 color : COLOR, float fog : FOG) : SV_Target
{
    float3 opaque = color;
    float3 misty = mix(opaque, 0.5, fog);
    return float4(misty, colour.a);
}

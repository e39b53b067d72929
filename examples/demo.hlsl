// A textured surface under one light.
cbuffer Light : register(b0)
{
    float3 direction;
    float ambient;
};
Texture2D albedo : register(t1);
SamplerState trilinear : register(s2);

float lambert(float3 normal)
{
    return max(dot(normalize(normal), -direction), ambient);
}

float4 main(float3 normal : NORMAL, float2 uv : TEXCOORD) : SV_Target
{
    float4 colour = albedo.Sample(trilinear, uv);
    colour.rgb *= lambert(normal);
    return colour;
}

// A textured surface under one light.
cbuffer Light : register(b0)
{
    float3 direction;
    float ambient;
    float3 color;
};

Texture2D albedo : register(t1);
SamplerState bilinear : register(s2);

struct Pixel
{
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

float lambert(float3 normal)
{
    return saturate(dot(normalize(normal), -direction));
}

float4 main(Pixel pixel) : SV_Target
{
    float4 surface = albedo.Sample(bilinear, pixel.uv);
    surface.rgb *= color * lambert(pixel.normal) + ambient;
    return surface;
}

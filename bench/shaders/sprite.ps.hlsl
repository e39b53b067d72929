// About the smallest useful shader.
Texture2D sprite : register(t0);
SamplerState bilinear : register(s1);

float4 main(float4 tint : COLOR, float2 uv : TEXCOORD) : SV_Target
{
    return sprite.Sample(bilinear, uv) * tint;
}

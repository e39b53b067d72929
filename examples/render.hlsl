// A lit sphere, drawn with one triangle that covers the image. render.c fills the uniforms by name,
// so their order, registers and layout can change freely.
cbuffer View : register(b3)
{
    float2 resolution;
    float3 sky;
};

cbuffer Sphere : register(b7)
{
    float radius;
    float3 paint;
    float3 sun;
};

float4 cover(uint id : SV_VertexID) : SV_Position
{
    return float4(float2(id & 2, id << 1 & 2) * 2 - 1, 0, 1);
}

float4 shade(float4 pixel : SV_Position) : SV_Target
{
    float2 place = (pixel.xy - resolution / 2) / radius;
    float3 normal = float3(place, sqrt(saturate(1 - dot(place, place))));
    float3 light = normalize(sun);
    float gloss = pow(saturate(dot(normal, normalize(light + float3(0, 0, 1)))), 80);
    float3 color = paint * (0.05 + saturate(dot(normal, light))) + gloss;
    float coverage = saturate((1 - length(place)) * radius);
    return float4(lerp(sky, color, coverage), 1);
}

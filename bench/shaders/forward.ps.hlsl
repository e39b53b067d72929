// Forward shading with a normal map and filtered shadows.
#include "scene.hlsli"

Texture2D albedo_map : register(t2);
Texture2D normal_map : register(t3);
Texture2DArray<float> shadow_maps : register(t4);
SamplerState anisotropic : register(s5);
SamplerComparisonState shadow_sampler : register(s6);

float shadow(Light light, float3 position)
{
    float3 offset = (position - light.position) / light.radius;
    float sum = 0;
    [unroll] for (int y = -1; y <= 1; y++) {
        [unroll] for (int x = -1; x <= 1; x++) {
            float3 place = float3(offset.xy * 0.5 + 0.5 + float2(x, y) / 1024, light.shadow_layer);
            sum += shadow_maps.SampleCmpLevelZero(shadow_sampler, place, offset.z);
        }
    }
    return sum / 9;
}

float4 main(float3 position : POSITION, float3 normal : NORMAL, float4 tangent : TANGENT,
            float2 uv : TEXCOORD) : SV_Target
{
    float4 albedo = albedo_map.Sample(anisotropic, uv);
    clip(albedo.a - 0.5);
    float4 detail = normal_map.Sample(anisotropic, uv);
    float2 slope = detail.xy * 2 - 1;
    float3x3 frame = float3x3(tangent.xyz, cross(normal, tangent.xyz) * tangent.w, normal);

    Surface surface;
    surface.position = position;
    surface.normal = normalize(mul(float3(slope, sqrt(saturate(1 - dot(slope, slope)))), frame));
    surface.view = normalize(eye - position);
    surface.albedo = albedo.rgb;
    surface.roughness = detail.z;
    surface.metalness = detail.w;

    float3 colour = 0;
    for (uint i = 0; i < light_count; i++)
        colour += shade(surface, lights[i]) * shadow(lights[i], position);
    return float4(colour / (1 + colour), 1);
}

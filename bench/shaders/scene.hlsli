// What the benchmark's shaders share: a camera, lights, and a physically based surface.
#ifndef SCENE_HLSLI
#define SCENE_HLSLI

#define PI 3.14159265
#define SQUARE(x) ((x) * (x))

struct Light {
    float3 position;
    float radius;
    float3 colour;
    float cone;
    float3 direction;
    uint shadow_layer;
};

struct Surface {
    float3 position, normal, view, albedo;
    float roughness, metalness;
};

cbuffer Camera : register(b0)
{
    float4x4 view_projection;
    float4 frustum[6];
    float3 eye;
    uint light_count;
};

StructuredBuffer<Light> lights : register(t1);

float distribution(float n_dot_h, float alpha)
{
    return SQUARE(alpha) / (PI * SQUARE(SQUARE(n_dot_h) * (SQUARE(alpha) - 1) + 1));
}

float visibility(float n_dot_v, float n_dot_l, float alpha)
{
    return 0.5 / lerp(2 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
}

float3 fresnel(float3 base, float v_dot_h)
{
    return base + (1 - base) * pow(1 - v_dot_h, 5);
}

float3 shade(Surface surface, Light light)
{
    float3 offset = light.position - surface.position;
    float falloff = saturate(1 - SQUARE(dot(offset, offset) / SQUARE(light.radius)));
    if (falloff == 0)
        return 0;
    float3 to_light = normalize(offset);
    float3 halfway = normalize(to_light + surface.view);
    float n_dot_l = saturate(dot(surface.normal, to_light));
    float n_dot_v = abs(dot(surface.normal, surface.view)) + 1e-5;
    float alpha = SQUARE(surface.roughness);
    float3 base = lerp(0.04, surface.albedo, surface.metalness);
    float3 specular = distribution(saturate(dot(surface.normal, halfway)), alpha) *
                      visibility(n_dot_v, n_dot_l, alpha) *
                      fresnel(base, saturate(dot(surface.view, halfway)));
    float3 diffuse = surface.albedo * (1 - surface.metalness) / PI;
    float spot = smoothstep(light.cone, 1, dot(-to_light, light.direction));
    return (diffuse + specular) * light.colour * (falloff * spot * n_dot_l);
}

#endif

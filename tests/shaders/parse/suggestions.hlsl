// Unknown names get the nearest known one, or HLSL's word for GLSL's.
struct Surface { float roughness; };
namespace lighting { float ambient() { return 1; } }
static float intensity;
Textur2D albedo; // error: unknown type 'Textur2D'; did you mean 'Texture2D'?

[numthreads(1, 1, 1)] void main()
{
    Surface surface;
    surface.roughnes = 1; // error: 'Surface' has no member named 'roughnes'; did you mean 'roughness'?
    Intensity = 1; // error: unknown identifier 'Intensity'; did you mean 'intensity'?
    saturte(1.0); // error: did you mean 'saturate'?
    lighting::ambeint(); // error: did you mean 'ambient'?
    flaot3 a; // error: did you mean 'float3'?
    vec3 b; // error: that is GLSL, for which HLSL has 'float3'
    mat4 c; // error: HLSL has 'float4x4'
    mix(1, 2, 0.5); // error: HLSL has 'lerp'
    a = b + c;
}

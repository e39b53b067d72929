// Outputs that Vulkan shapes differently, written in parts and through a function.
// RUN: hlslc -T ms_6_5 -E mesh -fspv-target-env=vulkan1.3 -fvk-invert-y
// RUN: hlslc -T ps_6_0 -E pixel -fspv-target-env=vulkan1.3
// NEEDS: VK_EXT_mesh_shader
// PIXEL 6 1: 0 0 0 0
// PIXEL 1 6: 0 0 0 0
// PIXEL 6 6: 5 5 5 5
struct Vertex { float4 position : SV_Position; float2 clip : SV_ClipDistance; float shade : SHADE; };

void place(out vertices Vertex corners[3], uint id)
{
    float x = id == 1 ? 9 : -1;
    corners[id].position = float4(x, id == 2 ? -9 : 0, 0, 1);
    corners[id].clip.x = 1;
    corners[id].clip.y = x;
    corners[id].shade = 5;
}

[numthreads(3, 1, 1), outputtopology("triangle")]
void mesh(uint id : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 faces[1])
{
    SetMeshOutputCounts(3, 1);
    place(corners, id);
    faces[0] = uint3(0, 1, 2);
}

float4 pixel(float shade : SHADE) : SV_Target { return shade; }

// Each thread stores one vertex through a function that takes the whole array.
// RUN: hlslc -T ms_6_5 -E mesh -fspv-target-env=vulkan1.3
// RUN: hlslc -T ps_6_5 -E pixel -fspv-target-env=vulkan1.3
// ROW 0: GGGG....
// ROW 3: GGGG....
// ROW 4: ........
struct Vertex {
    float4 position : SV_Position;
    float3 colour : COLOR;
};

void paint(out Vertex corners[4], uint index) { corners[index].colour = float3(0, 1, 0); }

void place(uint index, out Vertex corners[4])
{
    corners[index].position.xy = float2(index & 1, index >> 1) - 1;
    corners[index].position.zw = float2(0, 1);
    paint(corners, index);
}

[outputtopology("triangle")] [numthreads(4, 1, 1)]
void mesh(uint thread : SV_GroupIndex, out vertices Vertex corners[4], out indices uint3 triangles[2])
{
    SetMeshOutputCounts(4, 2);
    place(thread, corners);
    if (thread < 2)
        triangles[thread] = uint3(0, 1, 2) + thread;
}

float4 pixel(Vertex input) : SV_Target
{
    return float4(input.colour, 1);
}

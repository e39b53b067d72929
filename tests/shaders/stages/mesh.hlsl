// An amplification shader starts three mesh groups. Each draws a bar in a colour from the payload,
// and the last culls its primitives.
// RUN: hlslc -T as_6_5 -E amplify -fspv-target-env=vulkan1.3
// RUN: hlslc -T ms_6_5 -E mesh -fspv-target-env=vulkan1.3
// RUN: hlslc -T ps_6_5 -E pixel -fspv-target-env=vulkan1.3
// ROW 0: RRGG....
// ROW 3: RRGG....
// ROW 4: ........
struct Payload {
    float3 colours[3];
};

struct Vertex {
    float4 position : SV_Position;
    float3 colour : COLOR;
};

struct Primitive {
    bool is_culled : SV_CullPrimitive;
};

groupshared Payload shared_payload;

[numthreads(3, 1, 1)]
void amplify(uint thread : SV_GroupIndex)
{
    shared_payload.colours[thread] = uint3(0, 1, 2) == thread;
    DispatchMesh(3, 1, 1, shared_payload);
}

[outputtopology("triangle")]
[numthreads(4, 1, 1)]
void mesh(uint thread : SV_GroupIndex, uint3 group : SV_GroupID, in payload Payload given,
          out vertices Vertex corners[4], out indices uint3 triangles[2],
          out primitives Primitive properties[2])
{
    SetMeshOutputCounts(4, 2);
    corners[thread].position = float4((group.x + (thread & 1)) * 0.5 - 1, (thread >> 1) - 1.0, 0, 1);
    corners[thread].colour = given.colours[group.x];
    if (thread < 2) {
        triangles[thread] = uint3(0, 1, 2) + thread;
        properties[thread].is_culled = group.x == 2;
    }
}

float4 pixel(Vertex input) : SV_Target
{
    return float4(input.colour, 1);
}

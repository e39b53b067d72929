// Distances share one array, in the order of their indices.
// RUN[dxc]: hlslc -T vs_6_0 -E vertex
// RUN[dxc]: hlslc -T ps_6_0 -E pixel
// RUN[glslang]: hlslc-glslang -D -V -S vert -e vertex
// RUN[glslang]: hlslc-glslang -D -V -S frag -e pixel
// DRAW: triangles 3
// PIXEL 1 1: 0 0 0 0
// PIXEL 6 1: 3 2 0.625 1
#include "../stages/fullscreen.hlsli"

struct Vertex
{
    float4 position : SV_Position;
    float late : SV_ClipDistance1;
    float2 early : SV_ClipDistance0;
};

Vertex vertex(uint id : SV_VertexID)
{
    Vertex result = {fullscreen(id), 3, float2(2, fullscreen(id).x)};
    return result;
}

float4 pixel(Vertex input) : SV_Target { return float4(input.late, input.early, 1); }

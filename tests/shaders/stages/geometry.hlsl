// Two instances of a geometry shader turn each of two points into two separate squares.
// RUN[dxc]: hlslc -T vs_6_0 -E vertex
// RUN[dxc]: hlslc -T gs_6_0 -E geometry
// RUN[dxc]: hlslc -T ps_6_0 -E pixel
// RUN[glslang]: hlslc-glslang -D -V -S vert -e vertex
// RUN[glslang]: hlslc-glslang -D -V -S geom -e geometry
// RUN[glslang]: hlslc-glslang -D -V -S frag -e pixel
// DRAW: points 2
// ROW 0: R.R.G.G.
// ROW 1: ........
// ROW 2: Y.Y.G.G.
// ROW 3: ........
struct Vertex {
    float4 position : SV_Position;
    float3 colour : COLOR;
};

Vertex vertex(uint id : SV_VertexID)
{
    Vertex result = {float4(id * 4, 0, 0, 1), float3(1 - id, id, 0)};
    return result;
}

void add_square(inout TriangleStream<Vertex> stream, float2 corner, float3 colour)
{
    for (uint i = 0; i < 4; i++) {
        Vertex result = {float4((corner + float2(i & 1, i >> 1)) / 4 - 1, 0, 1), colour};
        stream.Append(result);
    }
    stream.RestartStrip();
}

[instance(2)]
[maxvertexcount(8)]
void geometry(point Vertex input[1], uint instance : SV_GSInstanceID,
              inout TriangleStream<Vertex> stream)
{
    float2 corner = input[0].position.xy + float2(0, instance * 2);
    float3 colour = saturate(input[0].colour + float3(0, instance, 0));
    add_square(stream, corner, colour);
    add_square(stream, corner + float2(2, 0), colour);
}

float4 pixel(Vertex input) : SV_Target
{
    return float4(input.colour, 1);
}

// RUN: hlslc -T vs_6_0 -E vertex
// RUN: hlslc -T ps_6_0 -E pixel
// DRAW: triangles 3
// PIXEL 1 2: 1 0.25 2.5 1.5
// PIXEL 6 2: 0 0 0 0
struct Varyings
{
    float4 position : SV_Position;
    float2 at : AT; // In pixels.
};

Varyings vertex(uint id : SV_VertexID)
{
    float2 corner = float2(id & 1, id >> 1) * 4 - 1;
    Varyings output = {corner, 0, 1, corner * 4 + 4};
    return output;
}

float2 snapped(float2 value, int2 offset) { return EvaluateAttributeSnapped(value, offset); }

float4 pixel(Varyings input) : SV_Target
{
    float slope = ddx(input.at.x);
    float2 moved = snapped(input.at.yx, int2(4, 0));
    float centroid = EvaluateAttributeCentroid(input.at.x);
    clip(4 - input.at);
    return float4(slope, moved.y - input.at.x, moved.x, centroid);
}

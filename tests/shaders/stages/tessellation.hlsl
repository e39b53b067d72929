// A quad over the left half, cut in two each way. Red is 1 only at the middle vertex, which exists
// only if the factors arrive. Green is a patch constant, and blue comes from the control points.
// RUN[dxc]: hlslc -T vs_6_0 -E vertex
// RUN[dxc]: hlslc -T hs_6_0 -E hull
// RUN[dxc]: hlslc -T ds_6_0 -E domain
// RUN[dxc]: hlslc -T ps_6_0 -E pixel
// RUN[glslang]: hlslc-glslang -D -V -S vert -e vertex
// RUN[glslang]: hlslc-glslang -D -V -S tesc -e hull
// RUN[glslang]: hlslc-glslang -D -V -S tese -e domain
// RUN[glslang]: hlslc-glslang -D -V -S frag -e pixel
// DRAW: patches4 4
// PIXEL 0 3: ~1e-3 0.25 6 1.25 1
// PIXEL 1 3: ~1e-3 0.75 6 3.75 1
// PIXEL 3 4: ~1e-3 0.25 6 8.75 1
// ROW 3: ____....
struct Point {
    float2 place : PLACE;
    float weight : WEIGHT;
};

struct Patch {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float total : TOTAL;
};

struct Fragment {
    float4 position : SV_Position;
    float3 colour : COLOR;
};

Point vertex(uint id : SV_VertexID)
{
    Point result = {float2(id & 1, id & 2) - 1, id};
    return result;
}

Patch constants(InputPatch<Point, 4> points)
{
    Patch patch = {{2, 2, 2, 2}, {2, 2}, 0};
    for (uint i = 0; i < 4; i++)
        patch.total += points[i].weight;
    return patch;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 4> points, uint id : SV_OutputControlPointID)
{
    Point result = {points[id].place, id * 10};
    return result;
}

[domain("quad")]
Fragment domain(const OutputPatch<Point, 4> points, Patch patch, float2 uv : SV_DomainLocation)
{
    Fragment result;
    result.position = float4(lerp(points[0].place, points[3].place, uv), 0, 1);
    result.colour = float3(all(uv == 0.5), patch.total, points[1].weight * uv.x);
    return result;
}

float4 pixel(Fragment input) : SV_Target
{
    return float4(input.colour, 1);
}

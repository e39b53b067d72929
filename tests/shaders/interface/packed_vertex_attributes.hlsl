// The elements of an array that packing splits can still be read at each vertex.
// RUN: hlslc -T ps_6_1 -pack-optimized
// CHECK: OpDecorate %in_var_CORNER{{(_0)?}} PerVertexKHR
struct Input { nointerpolation float2 corners[2] : CORNER; };

float4 main(Input input) : SV_Target
{
    return GetAttributeAtVertex(input.corners[1], 2).xyxy;
}

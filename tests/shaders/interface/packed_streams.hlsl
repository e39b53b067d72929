// Distances, and the elements of an array that packing splits, belong to their stream too.
// RUN: hlslc -T gs_6_0 -pack-optimized
// CHECK-COUNT 1: OpDecorate %out_var_PACKED Stream 1
// CHECK-COUNT 1: OpDecorate %out_var_PACKED_0 Stream 1
// CHECK-COUNT 1: OpDecorate %gl_CullDistance Stream 1
struct First { float2 wide[2] : WIDE; };
struct Second { float2 packed[2] : PACKED; float distance : SV_CullDistance; };

[maxvertexcount(2)]
void main(point float4 input[1] : INPUT, inout PointStream<First> first,
          inout PointStream<Second> second)
{
    first.Append((First)1);
    second.Append((Second)2);
}

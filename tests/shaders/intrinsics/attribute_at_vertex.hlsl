// RUN: hlslc -T ps_6_1
// CHECK: OpDecorate %in_var_COLOUR PerVertexKHR
// CHECK-NOT: OpDecorate %in_var_WEIGHTS PerVertexKHR
// CHECK: OpAccessChain %_ptr_Input_v3float %in_var_COLOUR %uint_2
// CHECK-NOT: %in_var_COLOUR %uint_1
float3 last(float3 colour) { return GetAttributeAtVertex(colour, 2); }

float3 main(nointerpolation float3 colour : COLOUR, float3 weights : WEIGHTS) : SV_Target
{
    return last(colour) * weights + GetAttributeAtVertex(colour, 0);
}

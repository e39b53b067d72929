// RUN[quads]: hlslc -T cs_6_6 -DX=2 -DY=2
// RUN[linear]: hlslc -T cs_6_6 -DX=8 -DY=1
// RUN[vendor]: hlslc -T cs_6_6 -DX=8 -DY=1 -fspv-extension=SPV_NV_compute_shader_derivatives
// RUN[odd]: hlslc -T cs_6_6 -DX=3 -DY=2
// CHECK[quads]: OpExtension "SPV_KHR_compute_shader_derivatives"
// CHECK[quads]: OpExecutionMode %main DerivativeGroupQuadsKHR
// CHECK[linear]: OpExecutionMode %main DerivativeGroupLinearKHR
// CHECK[vendor]: OpExtension "SPV_NV_compute_shader_derivatives"
RWStructuredBuffer<float> data;

[numthreads(X, Y, 1)]
void main(uint id : SV_GroupIndex) // error[odd]: derivatives need numthreads
{
    data[id] = ddx(data[id]);
}

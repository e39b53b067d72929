// RUN[quads]: hlslc -T cs_6_6 -DX=2 -DY=2 -fspv-extension=SPV_NV_compute_shader_derivatives
// RUN[linear]: hlslc -T cs_6_6 -DX=8 -DY=1 -fspv-extension=SPV_NV_compute_shader_derivatives
// RUN[odd]: hlslc -T cs_6_6 -DX=3 -DY=2 -fspv-extension=SPV_NV_compute_shader_derivatives
// CHECK[quads]: OpExtension "SPV_NV_compute_shader_derivatives"
// CHECK[quads]: OpExecutionMode %main DerivativeGroupQuads
// CHECK[linear]: OpExecutionMode %main DerivativeGroupLinear
RWStructuredBuffer<float> data;

[numthreads(X, Y, 1)]
void main(uint id : SV_GroupIndex) // error[odd]: derivatives need numthreads
{
    data[id] = ddx(data[id]);
}

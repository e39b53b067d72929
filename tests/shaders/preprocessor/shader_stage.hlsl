// The stage's macro is defined although the stage comes from the source.
// RUN: hlslc-glslc -x hlsl
// CHECK: OpEntryPoint GLCompute
#pragma shader_stage(compute)

#ifdef GL_COMPUTE_SHADER
[numthreads(1, 1, 1)]
void main() {}
#endif

// Debug information is valid at both levels, changes no result, and lets a debugger step.
// RUN[vulkan]: hlslc -T cs_6_0 -fspv-debug=vulkan-with-source
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main -gVS
// RUN[opencl]: hlslc -T cs_6_0 -fspv-debug=rich
// RUN[lines]: hlslc -T cs_6_0 -Zi
// BUFFER 0: 1 2 3
// EXPECT[vulkan] 0: 28 2 3
// EXPECT[glslang] 0: 28 2 3
// CHECK[vulkan]: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// CHECK[vulkan]: DebugEntryPoint
// CHECK[vulkan]: DebugInlinedAt %uint_41
// CHECK[vulkan]: DebugValue
// CHECK[vulkan](Od): DebugLocalVariable {{%\w+ %\w+ %\w+}} %uint_31 %uint_11
// CHECK[vulkan](Od): DebugFunctionDefinition {{%\w+}} %scale
// CHECK[vulkan](Od): DebugDeclare {{%\w+}} %doubled
// CHECK[vulkan](Od): DebugLine {{%\w+}} %uint_31 %uint_31 %uint_27 %uint_27
// CHECK[vulkan](Od): OpFMul
// CHECK[glslang]: DebugLine
// CHECK[opencl]: OpExtInstImport "OpenCL.DebugInfo.100"
// CHECK[opencl]: OpLine {{%\w+}} 31 27
// CHECK[lines]: OpSource HLSL 600 {{%\w+}} "// Debug information is valid
// CHECK[lines]: OpFunction %void
// CHECK[lines]: OpLine {{%\w+}} 31 27
// CHECK[lines]: OpFMul
struct Pair { float low; float2 rest; };
RWStructuredBuffer<float> data : register(u0);
static float bias = 1;

float scale(float value, inout Pair pair)
{
    float doubled = value * 2;
    pair.low += doubled;
    return doubled + bias;
}

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    Pair pair = {data[0], 0, 0};
    float sum = 0;
    for (uint i = 0; i < 3; i++) {
        float term = scale(data[i], pair);
        sum += term;
    }
    data[id] = sum + pair.low;
}

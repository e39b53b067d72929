// What changes from SPIR-V 1.0 to 1.6: storage buffers and the entry point's list of variables.
// RUN[v10]: hlslc -T cs_6_0
// RUN[v11]: hlslc-glslang -D -V -S comp -e main --target-env spirv1.1
// RUN[v12]: hlslc-glslang -D -V -S comp -e main --target-env spirv1.2
// RUN[v13]: hlslc -T cs_6_0 -fspv-target-env=vulkan1.1
// RUN[v14]: hlslc -T cs_6_0 -fspv-target-env=vulkan1.1spirv1.4
// RUN[v15]: hlslc -T cs_6_0 -fspv-target-env=vulkan1.2
// RUN[v16]: hlslc -T cs_6_0 -fspv-target-env=vulkan1.3
// CHECK[v10]: Version: 1.0
// CHECK[v10]: BufferBlock
// CHECK[v11]: Version: 1.1
// CHECK[v12]: Version: 1.2
// CHECK[v13]: Version: 1.3
// CHECK[v14]: Version: 1.4
// CHECK[v14]: OpEntryPoint {{.*}} %data
// CHECK-NOT[v14]: BufferBlock
// CHECK[v15]: Version: 1.5
// CHECK[v16]: Version: 1.6
// BUFFER 0: uint 4 9
// EXPECT 0: uint 9 4
RWStructuredBuffer<uint> data : register(u0);
groupshared uint shared_data[2];

[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    shared_data[id] = data[id];
    GroupMemoryBarrierWithGroupSync();
    data[id] = shared_data[1 - id];
}

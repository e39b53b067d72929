// RUN: hlslc -T cs_6_6 -fspv-use-descriptor-heap -fspv-target-env=vulkan1.3
// CHECK: OpCapability DescriptorHeapEXT
// CHECK-COUNT 2: OpUntypedVariableKHR
// CHECK: ArrayStrideIdEXT
// CHECK: OpBufferPointerEXT
// CHECK-COUNT 1: OpUntypedImageTexelPointerEXT
// CHECK-NOT: DescriptorSet
struct Settings { float2 place; };

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    Texture2D<float> source = ResourceDescriptorHeap[id];
    ConstantBuffer<Settings> settings = ResourceDescriptorHeap[1];
    RWStructuredBuffer<float> target = ResourceDescriptorHeap[2];
    RWTexture2D<uint> counts = ResourceDescriptorHeap[3];
    SamplerState nearest = SamplerDescriptorHeap[0];
    target[id] = source.SampleLevel(nearest, settings.place, 0);
    InterlockedAdd(counts[uint2(0, 0)], 1);
}

// RUN: hlslc -T cs_6_0 -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model
// CHECK: OpMemoryModel Logical Vulkan
// CHECK: OpLoad {{.*}} MakePointerVisible|NonPrivatePointer %uint_5
// CHECK: OpImageWrite {{.*}} MakeTexelAvailable|NonPrivateTexel %uint_5
// CHECK-NOT: Coherent
globallycoherent RWStructuredBuffer<uint> data;
globallycoherent RWTexture2D<uint> image;
groupshared uint total;

[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    InterlockedAdd(total, data[id]);
    AllMemoryBarrierWithGroupSync();
    image[uint2(id, 0)] = total;
    InterlockedAdd(data[2], 1);
}

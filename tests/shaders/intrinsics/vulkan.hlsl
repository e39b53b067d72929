// RUN: hlslc -T cs_6_0 -fspv-target-env=vulkan1.2
// CHECK: OpExtInstImport "NonSemantic.DebugPrintf"
// CHECK: OpExecutionMode %main DenormPreserve 32
// CHECK: OpString "%f at %u"
// CHECK: OpLoad %v4float {{.*}} Aligned 16
// CHECK: OpReadClockKHR %ulong %uint_3
// CHECK: OpStore {{.*}} Aligned 8
uint64_t address;

[[vk::ext_capability(/* DenormPreserve */ 4464)]]
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    vk::ext_execution_mode(/* DenormPreserve */ 4459, 32);
    float4 loaded = vk::RawBufferLoad<float4>(address, 16);
    vk::RawBufferStore(address + 16, vk::ReadClock(vk::SubgroupScope), 8);
    printf("%f at %u", dot(loaded, loaded), id);
}

// A `vk::ext_type` is one type before and after the call that defines it.
// RUN: hlslc -T cs_6_5 -fspv-target-env=vulkan1.2
// CHECK: OpTypeRayQueryKHR
// CHECK: OpRayQueryTerminateKHR
[[vk::ext_capability(4472)]] [[vk::ext_extension("SPV_KHR_ray_query")]]
[[vk::ext_type_def(2, 4472)]] void define_query();
[[vk::ext_instruction(4474)]] void terminate([[vk::ext_reference]] vk::ext_type<2> query);

[numthreads(1, 1, 1)] void main()
{
    define_query();
    vk::ext_type<2> query;
    terminate(query);
}

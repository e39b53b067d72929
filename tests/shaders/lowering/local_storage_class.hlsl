// A local in another storage class is a variable of the module.
// RUN: hlslc -T lib_6_3 -fspv-target-env=vulkan1.2
// CHECK: %data = OpVariable %_ptr_CallableData
// CHECK: OpExecuteCallableKHR %uint_3 %data
RWStructuredBuffer<float> results;
struct Data { float value; };

[[vk::ext_instruction(4446)]] void execute_callable(uint index, [[vk::ext_reference]] Data data);

[shader("raygeneration")] void main()
{
    [[vk::ext_storage_class(5328)]] Data data;
    data.value = 1;
    execute_callable(3, data);
    results[0] = data.value;
}

// RUN[vulkan]: hlslc -T lib_6_6 -fspv-target-env=vulkan1.2
// RUN[universal]: hlslc -T lib_6_6 -fspv-target-env=universal1.5
// CHECK-NOT[vulkan]: Linkage
// CHECK[universal]: LinkageAttributes "twice" Export
export float twice(float x) { return 2 * x; } // warning[vulkan]: 'twice' is not exported

struct Payload { float value; };

[shader("miss")] void miss(inout Payload payload)
{
    payload.value = twice(payload.value);
}

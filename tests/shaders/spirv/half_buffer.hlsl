// RUN[vulkan]: hlslc -T cs_6_2 -enable-16bit-types
// RUN[universal]: hlslc -T cs_6_2 -enable-16bit-types -fspv-target-env=universal1.5
// CHECK[vulkan]: OpTypeImage %float Buffer
// CHECK[universal]: OpTypeImage %half Buffer
Buffer<half2> source;
RWStructuredBuffer<float2> target;

[numthreads(1, 1, 1)] void main()
{
    target[0] = source[0];
}

// RUN: hlslc -T cs_6_8
// CHECK: OpMemoryBarrier %uint_2 %uint_264
// CHECK: OpControlBarrier %uint_2 %uint_1 %uint_2120
// CHECK: OpMemoryBarrier %uint_1 %uint_2376
// CHECK: OpControlBarrier %uint_2 %uint_2 %uint_264
// CHECK: OpMemoryBarrier %uint_1 %uint_2120
RWByteAddressBuffer bytes;

[numthreads(4, 1, 1)] void main()
{
    GroupMemoryBarrier();
    DeviceMemoryBarrierWithGroupSync();
    AllMemoryBarrier();
    Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    Barrier(bytes, DEVICE_SCOPE);
}

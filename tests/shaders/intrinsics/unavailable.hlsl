// RUN: hlslc -T cs_6_6
RWByteAddressBuffer bytes;
RWTexture2D<uint2> pairs;
groupshared float shared_float;

[numthreads(1, 1, 1)] void main()
{
    uint status;
    bytes.Load(0, status);                                  // error: cannot give a status
    bytes.InterlockedAdd64(0, 1);                           // error: use an RWStructuredBuffer<uint64_t>
    InterlockedAdd(pairs[uint2(0, 0)].x, 1);                // error: whose texels are scalars
    InterlockedCompareStoreFloatBitwise(shared_float, 0, 1); // error: needs an RWByteAddressBuffer
    vk::ReadClock(vk::WorkgroupScope);                      // error: needs vk::DeviceScope
    vk::RawBufferLoad(0, 3);                                // error: a power of two
}

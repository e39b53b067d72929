// RUN: hlslc -T cs_6_2 -enable-16bit-types
// BUFFER 0: uint 0 0x00F0 0xFFFFFFF0 0x80000000
// BUFFER 1: int 0*48
// EXPECT 1: int 0 4 28 1   -1 4 4 31   -1 7 31 31   -1 7 3 30   0 251658240 268435455 1
//   + 0 4 28 1   -1 36 36 63   -1 39 35 62   0 251658240 268435455 1
//   + 0 4 12 0   -1 7 3 -1   0 3840 4095 0
StructuredBuffer<uint4> inputs : register(t0);
RWStructuredBuffer<int4> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    uint4 x = inputs[0];
    results[0] = countbits(x);
    results[1] = firstbitlow(x);
    results[2] = firstbithigh(x);
    results[3] = firstbithigh((int4)x);
    results[4] = reversebits(x);

    uint64_t4 wide = (uint64_t4)x << 32;
    results[5] = countbits(wide);
    results[6] = firstbitlow(wide);
    results[7] = firstbithigh((int64_t4)wide);
    results[8] = (int4)reversebits(wide);

    uint16_t4 narrow = (uint16_t4)x;
    results[9] = countbits((int16_t4)narrow);
    results[10] = firstbithigh((int16_t4)narrow);
    results[11] = reversebits(narrow);
}

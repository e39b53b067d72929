// RUN: hlslc -T cs_6_6 -enable-16bit-types -fspv-target-env=vulkan1.3
// BUFFER 0: int 300 -200 -1 5   uint 0x80FF0102 0x01020304 0xC0003C00 0
// BUFFER 1: uint 0*36
// EXPECT 1: uint 0x05FF382C 0x05FF807F 0x050000FF 0xC000   int 2 1 -1 -128   2 1 255 128
//   + 2 1 -1 -128   -109 659 1 -2   uint 0 0x40140000 5 6   int 0 127 255 51
//   + uint 0x0200 2 0x3FB 7   0x01FE0204 0x02040609 0 0
// CHECK-NOT: Int8
StructuredBuffer<int4> inputs : register(t0);
RWStructuredBuffer<int4> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    int4 x = inputs[0];
    uint4 words = inputs[1];
    results[0] = uint4(pack_s8(x), pack_clamp_s8(x), pack_clamp_u8(x), f32tof16(x.z * 2));
    results[1] = unpack_s8s32(words.x);
    results[2] = unpack_u8u32(words.x);
    results[3] = unpack_s8s16(words.x);
    results[4] = int4(dot4add_i8packed(words.x, words.y, 10), dot4add_u8packed(words.x, words.y, 10),
                      f16tof32(words.z), f16tof32(words.z >> 16));
    uint low, high;
    asuint((double)x.w, low, high);
    results[5] = int4(low, high, (int)asdouble(low, high), dot2add(half2(x.w, 1), half2(1, 2), x.z));
    results[6] = D3DCOLORtoUBYTE4(float4(1, 0.5, words.w, 0.2));
    results[7] = msad4(words.x & 0xFF, words.yw, uint4(0x1FE, 1, 0x3FB, 6));
    results[8].xy = AddUint64(words.xy, words.xy);
}

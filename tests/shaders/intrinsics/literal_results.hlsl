// The tests fail on a warning, so these also show that nothing is narrowed to half.
// RUN: hlslc -T cs_6_2 -enable-16bit-types
// BUFFER 0: 2 0*7
// EXPECT 0: 2 0.5 1.5 4 2097152 4 1 7
RWStructuredBuffer<float> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    half two = (half)data[0];
    half quotient = two * rcp(4.0) * saturate(1.5);
    half blend = two * lerp(0.5, 1.0, 0.5);
    half2 chosen = two * select(half2(two, 0) > 1, 2.0, 0.5);
    data[1] = quotient;
    data[2] = blend;
    data[3] = chosen.x * chosen.y;
    data[4] = two * pow(2, 20); // Integers become floats, so this does not overflow.
    uint64_t wide = select(two > 1, 0x400000000, 0);
    data[5] = (uint)(wide >> 32);
    data[6] = log10(10.0);
    data[7] = mad(2, 3, 1);
}

// The inputs are NaN, infinity, a subnormal number and -2.
// BUFFER 0: uint 0x7FC00000 0x7F800000 1 0xC0000000
// BUFFER 1: 0*32
// EXPECT 1: 1 0 0 0   0 1 0 0   0 0 1 1   0 0 0 1   3 3 0 -2   -3 -3 -3 -3   0 1 0 0   -1 5 0 -1
// CHECK-NOT: FClamp
StructuredBuffer<float4> inputs : register(t0);
RWStructuredBuffer<float4> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    float4 x = inputs[0];
    results[0] = isnan(x);
    results[1] = isinf(x);
    results[2] = isfinite(x);
    results[3] = isnormal(x);
    results[4] = min(x, 3);
    results[5] = -max(-abs(x), 3);
    results[6] = saturate(x);
    results[7] = clamp(x, -1, 5);
}

// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: 100 0.5 12
// BUFFER 1: 0*16
// EXPECT 1: ~1e-3 2 16.970563 0.75 4 0.479426 0.877583 0.01 0.1 10 1.648721 28.647890 0.209440
//   + 0.041643 56 0.5 1
StructuredBuffer<float> inputs : register(t0);
RWStructuredBuffer<float> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    float hundred = inputs[0], one_half = inputs[1], twelve = inputs[2];
    results[0] = log10(hundred);
    results[1] = ldexp(twelve, one_half);
    results[2] = frexp(twelve, results[3]);
    sincos(one_half, results[4], results[5]);
    results[6] = rcp(hundred);
    results[7] = rsqrt(hundred);
    results[8] = pow(hundred, one_half);
    results[9] = exp(one_half);
    results[10] = degrees(one_half);
    results[11] = radians(twelve);
    results[12] = atan2(one_half, twelve);
    results[13] = lerp(twelve, hundred, one_half);
    results[14] = smoothstep(0, 1, one_half);
    results[15] = step(twelve, twelve);
}

// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: 2.5 -2.5 3.5 -0.25
// BUFFER 1: 0*40
// EXPECT 1: 2 -2 4 0   2 -3 3 -1   3 -2 4 0   2 -2 3 0   0.5 0.5 0.5 0.75
//   + 0.5 -0.5 1.5 -0.25   0.5 -0.5 0.5 -0.25   2 -2 3 0   1 -1 1 -1   2.5 2.5 3.5 0.25
StructuredBuffer<float4> inputs : register(t0);
RWStructuredBuffer<float4> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    float4 x = inputs[0];
    results[0] = round(x);
    results[1] = floor(x);
    results[2] = ceil(x);
    results[3] = trunc(x);
    results[4] = frac(x);
    results[5] = fmod(x, 2);
    results[6] = modf(x, results[7]);
    results[8] = sign(x);
    results[9] = abs(x);
}

// BUFFER 0: 1.5 -2.25 3 -4.5 5.75 0
// BUFFER 1: 0*12
// EXPECT 1: 1.5 2.25 3   4.5 5.75 0   0.5 -0.25 0   1 -1 0
StructuredBuffer<float> inputs : register(t0);
RWStructuredBuffer<float> results : register(u1);

void store(uint first, float3 row)
{
    for (uint i = 0; i < 3; i++)
        results[first + i] = row[i];
}

[numthreads(1, 1, 1)] void main()
{
    float2x3 m = {inputs[0], inputs[1], inputs[2], inputs[3], inputs[4], inputs[5]};
    int2x3 whole;
    store(0, abs(m)[0]);
    store(3, abs(m)[1]);
    store(6, modf(m, whole)[0]);
    store(9, -sign(whole)[1]);
}

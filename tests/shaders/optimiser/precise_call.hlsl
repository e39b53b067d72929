// What a precise value depends on is precise in a caller too, whether or not the call is inlined.
// CHECK: NoContraction
// CHECK(Od): NoContraction
RWStructuredBuffer<float> data : register(u0);

float exactly(float x)
{
    precise float result = x;
    return result;
}

[numthreads(1, 1, 1)] void main()
{
    data[0] = exactly(data[1] * data[2] + data[3]);
}

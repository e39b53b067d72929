// BUFFER 0: 1 0
// BUFFER 1: 0*8
// EXPECT 1: 10 21   1 0   1 1   4 2
StructuredBuffer<float2> inputs : register(t0);
RWStructuredBuffer<float2> results : register(u1);

struct Pair { float first, second; };

[numthreads(1, 1, 1)] void main()
{
    bool2 mask = inputs[0];
    results[0] = select(mask, float2(10, 11), float2(20, 21));
    results[1] = and(mask, true);
    results[2] = or(mask, mask.yx);
    Pair a = {1, 2}, b = {3, 4};
    float calls = 0;
    select(mask.x, calls++, calls++);
    results[3] = float2(select(mask.y, a, b).second, calls);
}

// BUFFER 0: int -7 0 5 -2147483648
// BUFFER 1: int 0*28
// EXPECT 1: int 7 0 5 -2147483648   -1 0 1 -1   1 0 1 1   -7 0 1 -2147483648   1 0 1 1
//   + -20 1 16 -2147483647   -2 0 2 -2
StructuredBuffer<int4> inputs : register(t0);
RWStructuredBuffer<int4> results : register(u1);

[numthreads(1, 1, 1)] void main()
{
    int4 x = inputs[0];
    results[0] = abs(x);
    results[1] = sign(x);
    results[2] = sign((uint4)x);
    results[3] = min(x, 1);
    results[4] = min((uint4)x, 1);
    results[5] = mad(x, 3, 1);
    results[6] = clamp(x, -2, 2);
}

// BUFFER 0: int 0*6
// EXPECT 0: int 3 4 2 1065353216 2 5
// CHECK-NOT: OpExtInst %
RWStructuredBuffer<int> results : register(u0);

template <int N> int value() { return N; }

[numthreads(1, 1, 1)] void main()
{
    float sized[max(2, 3)];
    results[0] = sizeof(sized) / 4;
    results[1] = value<countbits(0xF0u)>();
    results[2] = value<clamp(9, 0, 2)>();
    results[3] = value<asint(1.0f)>();
    results[4] = value<(int)round(2.5)>();
    results[5] = value<firstbithigh(32u)>();
}

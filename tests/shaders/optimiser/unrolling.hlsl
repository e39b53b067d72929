// Unrolling makes the array's indices constant, so it needs no memory.
// BUFFER 0: int 1 2 3 4 0 0
// EXPECT 0: int 1 2 3 4 30 5
// CHECK-NOT: OpLoopMerge
// CHECK-NOT: OpVariable {{%\w+}} Function
RWStructuredBuffer<int> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    int squares[4];
    [unroll] for (int i = 0; i < 4; i++)
        squares[i] = data[i] * data[i];
    int sum = 0, early = 0;
    [unroll] for (int j = 0; j < 4; j++)
        sum += squares[j];
    [unroll] for (int k = 0; k < 4; k++) {
        if (squares[k] > 5)
            break;
        early += squares[k];
    }
    data[4] = sum;
    data[5] = early;
}

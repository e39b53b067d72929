// A loop that turns out not to unroll leaves no trace of the attempt, not even of its early return.
// BUFFER 0: int 3 100
// EXPECT 0: int 6 -14
// CHECK-COUNT 1: OpLoopMerge
RWStructuredBuffer<int> data : register(u0);

int sum_to(int last)
{
    int sum = 0, limit = 2;
    [unroll] for (int i = 0; i <= limit; i++) {
        if (sum > 90)
            return -i;
        sum += i;
        if (i == 1)
            limit = last;
    }
    return sum;
}

[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    data[id] = sum_to(data[id]);
}

// Early returns become plain branches, with no switch around the function.
// BUFFER 0: int -5 0 3 20
// EXPECT 0: int -1 0 6 100
// CHECK-NOT: OpSwitch
// CHECK-NOT: OpFunctionCall
// CHECK(Od): OpFunctionCall
RWStructuredBuffer<int> data : register(u0);

int classify(int x)
{
    if (x < 0)
        return -1;
    else if (x == 0)
        return 0;
    if (x < 10) {
    } else {
        return 100;
    }
    return 2 * x;
}

[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    data[id] = classify(data[id]);
}

// `precise` reaches back through a call, a branch and an array, and stops the fold of x * 0.
// BUFFER 0: float 1 2 0
// EXPECT 0: float 1 10 2
// CHECK: OpFMul %float {{%\w+}} %float_0
// CHECK-COUNT 3: NoContraction
RWStructuredBuffer<float> data : register(u0);

float scale(float x)
{
    return x * 0;
}

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    float terms[2];
    terms[id] = scale(data[0]);
    [branch] if (id)
        terms[1] = data[1] * 3;
    precise float sum = terms[0] + data[1];
    data[1] = data[1] * 5;
    data[2] = sum;
}

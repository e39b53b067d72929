// Arrays that are only read at unknown indices: a constant table, a copy of a uniform, and a spill.
// BUFFER 0: int 0 1 2
// UNIFORM 1: int 100 0 0 0 200 0 0 0 300 0 0 0
// EXPECT 0: int 107 219 311
// CHECK-COUNT 1: OpVariable {{%\w+}} Function
RWStructuredBuffer<int> data : register(u0);
cbuffer Constants : register(b1)
{
    int hundreds[3];
};

int at(int values[3], int index)
{
    return values[index];
}

[numthreads(3, 1, 1)] void main(uint id : SV_GroupIndex)
{
    int x = data[id];
    int table[3] = {7, 8, 9};
    int computed[3] = {x, x + 10, x};
    data[id] = at(table, x) + at(hundreds, x) + at(computed, x);
}

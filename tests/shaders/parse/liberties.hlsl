// What glslang accepts and DXC does not.
// RUN: hlslc-glslang -D -V -S comp -e main -w
// BUFFER 1: int 0*2
// EXPECT 1: int 3 4
RWStructuredBuffer<int> data : register(u1);
float scale;
float scale;
struct Twice { int value; int value; };

int sum(int2 pair) { return pair.x + pair.y; }

[numthreads(1, 1, 1)] void main()
{
    Twice twice = {4, 5};
    data[0] = sum({1, 2});
    data[1] = twice.value;
}

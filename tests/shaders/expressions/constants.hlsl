// Each array's length is a constant expression.
// BUFFER 0: int 0*7
// EXPECT 0: int 2 6 3 7 4 5 9
RWStructuredBuffer<int> data : register(u0);

struct Entry { float weight; int2 size; };
static const Entry table[] = {0.5, 1, 2, {1.5, int2(5, 6)}};
static const int2x2 square = int2x2(1, 2, 3, 4);
enum Flags { one = 1, six = 6 };

#define LENGTH(slot, length) { int array[length]; data[slot] = sizeof(array) / 4; }

[numthreads(1, 1, 1)] void main()
{
    LENGTH(0, (int)2.9)
    LENGTH(1, table[1].size.y)
    LENGTH(2, square._21)
    LENGTH(3, one | six)
    LENGTH(4, true ? 4 : data[0])
    LENGTH(5, (int3(1, 2, 3) + 2).zyx.x)
    LENGTH(6, (uint)(table[1].weight * 6))
}

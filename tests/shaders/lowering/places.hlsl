// Stores to swizzles, matrix components, bit-fields and truncated places.
// BUFFER 0: int 1 0*19
// EXPECT 0: int 1  20 2 10 4  1 9 8 4  1 2 3 7  -3 5 1  6 5 2
RWStructuredBuffer<int> data : register(u0);

struct Packed {
    int small : 3;
    int other : 4;
};

void put(int first, int4 values)
{
    for (int i = 0; i < 4; i++)
        data[first + i] = values[i];
}

[numthreads(1, 1, 1)] void main()
{
    int one = data[0];
    int4 swizzled = int4(one, 2, 3, 4);
    swizzled.zyx.xz = int2(10, 20);
    put(1, swizzled);

    int2x2 square = int2x2(one, 2, 3, 4);
    square._21_12 = int2(8, 9);
    put(5, int4(square));

    int4 indexed = int4(one, 2, 3, 4);
    indexed.xw[one] += 3;
    put(9, indexed);

    Packed packed = (Packed)0;
    packed.other = 5;
    data[13] = packed.small = 4 + one;
    data[14] = packed.other;
    packed.small += 4;
    data[15] = packed.small;

    int3 swapped = int3(5, 6, one);
    swapped.xy = swapped.yx;
    swapped.z++;
    data[16] = swapped.x;
    data[17] = swapped.y;
    data[18] = swapped.z;
}

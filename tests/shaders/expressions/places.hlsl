// Assignments, prefix steps and shortening casts name places.
// BUFFER 0: int 5 0*11
// EXPECT 0: int 5 7 9 20 11 3 1 6 4 8 2 7
RWStructuredBuffer<int> data : register(u0);

void double_it(inout int value)
{
    value *= 2;
}

void fill(out int2 pair)
{
    pair = int2(3, 4);
}

[numthreads(1, 1, 1)] void main()
{
    int a = data[0];
    ++ ++a;
    data[1] = a;
    (a += 1) += 1;
    data[2] = a;
    double_it(++a);
    data[3] = a;
    int4 v = 1;
    v.zyx.yx = int2(10, 11);
    data[4] = v.z;
    fill((int2)v);
    data[5] = v.x;
    data[6] = v.w;
    int2x2 m = 0;
    m._m10_m01 = int2(6, 4);
    data[7] = m[1].x;
    data[8] = m._12;
    int3x3 large = 0;
    (int2x2)large = int2x2(1, 2, 7, 8);
    data[9] = large._22;
    int pair[2] = {1, 2};
    (int[2])v.xy = pair;
    data[10] = v.y;
    ((int2)v).y += 5;
    data[11] = large._13 + v.y;
}

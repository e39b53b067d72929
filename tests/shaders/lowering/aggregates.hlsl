// Flat casts, splats and lists whose items straddle the parts that they fill.
// BUFFER 0: float 2.5 0*13
// EXPECT 0: float 2.5  2.5 2 1  1 2 2.5 4 1  2.5 7  2.5 3
RWStructuredBuffer<float> data : register(u0);

struct Mixed {
    float2 pair;
    int whole[2];
    bool flag;
};

[numthreads(1, 1, 1)] void main()
{
    float x = data[0];
    Mixed splat = (Mixed)x;
    data[1] = splat.pair.y;
    data[2] = splat.whole[1];
    data[3] = splat.flag;

    float3 straddling = float3(2, x, 4);
    float2 rows[2] = {1, straddling};
    data[4] = rows[0].x;
    data[5] = rows[0].y;
    data[6] = rows[1].x;
    data[7] = rows[1].y;

    Mixed listed = {x, float3(0, 7, 8), x};
    float flat[5] = (float[5])listed;
    data[8] = flat[4];
    data[9] = flat[0];
    data[10] = flat[2];

    float2x2 corner = (float2x2)float3x3(x, 1, 2, 3, 4, 5, 6, 7, 8);
    data[11] = corner._11;
    data[12] = corner._21;
}

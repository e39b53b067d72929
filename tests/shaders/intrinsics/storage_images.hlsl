// IMAGE 0 rg32f 2d 2x1: 1 2 3 4
// RWTEXELS 1 r32i: int 5 -6
// EXPECT 0: 1 20 4 6
// EXPECT 1: int -9 5
RWTexture2D<float2> image : register(u0);
RWBuffer<int> texels : register(u1);

[numthreads(1, 1, 1)] void main()
{
    image[uint2(1, 0)] += image.Load(int2(0, 0));
    image[uint2(0, 0)].y *= 10;
    int original;
    InterlockedMin(texels[0], -9, original);
    texels[1] = original;
}

// glslang's dialect pads short lists, constructs structs, and compares them.
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 3 0*11
// EXPECT 0: int 3 0 3 0 3 4 1 0 4 1 0 2
RWStructuredBuffer<int> data : register(u0);

struct Pair { int a; int2 b; };

[numthreads(1, 1, 1)] void main()
{
    int three = data[0];
    int3 padded = {three, three};
    data[1] = padded.z;
    Pair rows[2] = {{three}};
    data[2] = rows[0].a;
    data[3] = rows[1].b.y;
    data[4] = int4(three).w;
    Pair made = Pair(three, int2(4, 5));
    data[5] = made.b.x;
    data[6] = made != rows[0];
    data[7] = made == rows[0];
    float2x2 small = {1, 2, three, 4};
    float3x3 large = (float3x3)small;
    data[8] = large._22;
    data[9] = large._33;
    data[10] = large._13;
    float2 cut = {(float3)large};
    data[11] = cut.y;
}

// The usual arithmetic conversions, at run time.
// RUN: hlslc -T cs_6_0 -Wno-conversion
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int -7 2 33 0*13
// EXPECT 0: int -7 2 33 -3 -1 2147483644 0 -4 4 2 -1 -2 -17 3 1 5
RWStructuredBuffer<int> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    int a = data[0], b = data[1], count = data[2];
    uint u = b;
    bool yes = b;
    data[3] = a / b;
    data[4] = a % b;
    data[5] = a / u;
    data[6] = a < u;
    data[7] = a >> (u - 1); // The left operand alone decides the sign.
    data[8] = b << count;   // The count wraps.
    data[9] = yes + yes;
    data[10] = -yes;
    data[11] = ~yes;
    int scaled = a;
    scaled *= 2.5f; // The product is a float.
    data[12] = scaled;
    data[13] = (a * -0.5f);
    data[14] = all(int2(a, b) != 0);
    data[15] = (int2x2(1, 2, 3, 4) + b)._21;
}

// Float literals round once, and DXC's dialect gives min16float constants a half's precision.
// RUN[dxc]: hlslc -T cs_6_0
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: float 1 0*6
// EXPECT[dxc] 0: uint _ 0x3F666000 0x47C35000 0x40490FDB 0x3F800001 0x3F800000 0x4B800000
// EXPECT[glslang] 0: uint _ 0x3F666666 0x47C35000 0x40490FDB 0x3F800001 0x3F800000 0x4B800000
RWStructuredBuffer<float> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    data[1] = (min16float)0.9;
    data[2] = (min16float)100000.0;
    data[3] = 3.14159265358979323846264f;
    data[4] = 1.00000005960464477539062500001f; // Just above a tie.
    data[5] = 1.000000059604644775390625f;      // The tie.
    data[6] = 16777217.0f;
}

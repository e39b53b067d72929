// RUN[dxc]: hlslc -T cs_6_0
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: 3 0
// BUFFER 1: 0
// EXPECT[dxc] 1: 2.5
// EXPECT[glslang] 1: uint 2
// EXPECT[dxc] 0: 0 0
// EXPECT[glslang] 0: 0.5 1
RWStructuredBuffer<float> data : register(u0);
RWByteAddressBuffer bytes : register(u1);

[numthreads(1, 1, 1)] void main()
{
    bytes.Store(0, data[0] - 0.5);
    data[0] = sign(data[0]) / 2;
    data[1] = firstbithigh((int)data[1]) < 0;
}

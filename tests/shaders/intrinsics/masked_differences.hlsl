// The reference slides along the source's bytes; its zero byte is not compared.
// BUFFER 0: uint 0x0A001E28 0x0A141E28 0x32281E14 0
// EXPECT 0: uint 100 230 360 470
RWStructuredBuffer<uint4> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    data[0] = msad4(data[0].x, data[0].yz, uint4(100, 200, 300, 400));
}

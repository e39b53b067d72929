// RUN: hlslc -T cs_6_2 -enable-16bit-types
// BUFFER 0: uint 7 float 1.5 double 2.25 half 3 4 uint 1 float 1 2 3 4
// BUFFER 1: uint 0*12 0xAAAAAAAA
// EXPECT 1: uint 8 float 1.5 double 4.5 half 4 3 uint 0 float 1 2 30 4 uint 40 7 0x0005AAAA
ByteAddressBuffer source : register(t0);
RWByteAddressBuffer target : register(u1);

struct Record
{
    uint count;
    float scale;
    double precise_scale;
    half2 pair;
    bool flag;
    float2x2 transform;
};

[numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex)
{
    Record record = source.Load<Record>(zero);
    record.count++;
    record.precise_scale *= 2;
    record.pair = record.pair.yx;
    record.flag = !record.flag;
    record.transform[0][1] *= 10;
    target.Store(zero, record);
    uint size;
    source.GetDimensions(size);
    target.Store2(40, uint2(size, source.Load3(0).x));
    target.Store<uint16_t>(zero + 50, 5);
}

// Lists and casts count each bit-field as one component.
// BUFFER 0: int 13 0*5
// EXPECT 0: int 13 5 -3 7 1 -3
RWStructuredBuffer<int> data : register(u0);

struct Packed { uint low : 3; int high : 4; int whole; };

[numthreads(1, 1, 1)] void main()
{
    int value = data[0];
    Packed packed = {value, value, 7};
    data[1] = packed.low;
    data[2] = packed.high;
    data[3] = packed.whole;
    data[4] = ((Packed)1).high;
    data[5] = ((int3)packed).y;
}

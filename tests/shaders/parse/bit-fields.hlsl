// Bit-fields share a word while they have one type and fit.
// BUFFER 0: uint 0*5
// EXPECT 0: uint 49 1 15 5 1
// BUFFER 1: int 0*3
// EXPECT 1: int 20 -1 1
enum Kind : uint { A = 5 };
static const int WIDTH = 3;
struct Packed {
    uint low : (WIDTH);
    uint : 1;
    uint high : 2;
    uint spills : 30;
    int is_signed : 4;
    uint : 0;
    Kind kind : 3;
    uint : 0;
    bool flag : 1;
};
struct Whole { uint word : WIDTH; }; // warning: 'WIDTH' is taken as a semantic
RWStructuredBuffer<Packed> packed : register(u0);
RWStructuredBuffer<int> data : register(u1);

[numthreads(1, 1, 1)] void main()
{
    packed[0].low = 1;
    packed[0].high = 3;
    packed[0].spills = 1;
    packed[0].is_signed = -1;
    packed[0].kind = A;
    packed[0].flag = true;
    data[0] = sizeof(Packed);
    data[1] = packed[0].is_signed;
    data[2] = packed[0].flag;
}

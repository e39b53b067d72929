// A ConstantBuffer stands for its contents in conversions and in lists.
// UNIFORM 0: int 3 4
// BUFFER 1: int 0 0 0
// EXPECT 1: int 4 3 4
struct Pair { int a, b; };
struct Outer { int first; Pair pair; };
ConstantBuffer<Pair> constants : register(b0);
RWStructuredBuffer<int> data : register(u1);

[numthreads(1, 1, 1)] void main()
{
    Pair copy = constants;
    Outer outer = {1, constants};
    data[0] = copy.b;
    data[1] = outer.pair.a;
    data[2] = ((int2)constants).y;
}

// BUFFER 0: int 0*10
// EXPECT 0: int 1 3 2 3 2 1 2 2 1 42
RWStructuredBuffer<int> data : register(u0);

struct Base { int a; };
struct Derived : Base { int b; };

int kind(int value) { return 1; }
int kind(uint value) { return 2; }
int kind(float value) { return 3; }
int width(float2 value) { return 1; }
int width(float4 value) { return 2; }
int cast_or_cut(float2 value) { return 1; }
int cast_or_cut(int3 value) { return 2; }
int family(Base value) { return 1; }
int family(float value) { return 2; }
int defaulted(int a, int b = 40) { return a + b; }

[numthreads(1, 1, 1)] void main()
{
    data[0] = kind((int)1);
    data[1] = kind(1.0);
    data[2] = kind(1u);
    data[3] = kind((half)1);
    data[4] = width(int4(1, 2, 3, 4));
    data[5] = width((float2)0);
    data[6] = cast_or_cut((float3)0); // Any cast beats a truncation.
    data[7] = family(1);
    data[8] = family((Derived)0);
    data[9] = defaulted(2);
}

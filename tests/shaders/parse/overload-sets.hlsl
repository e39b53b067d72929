// Large overload sets, free operators, and templates that are declared before they are defined.
// BUFFER 0: int 0*8
// EXPECT 0: int 3 10 6 12 8 4 5 1
RWStructuredBuffer<int> data [[vk::binding(0)]];

#define PICK(type, value) int pick(type x); int pick(type x) { return value; }
PICK(int, 1) PICK(int2, 2) PICK(int3, 3) PICK(int4, 4) PICK(float2, 5)
PICK(float3, 6) PICK(float4, 7) PICK(bool, 8) PICK(float, 9) PICK(unsigned int, 10)

struct Length { int n; };
Length operator*(int factor, Length length) { Length scaled = {factor * length.n}; return scaled; }

template <typename T, int N = 4> struct Row;
template <typename U, int M> struct Row { U items[M]; };

struct Tools { template <typename T> static T next(T x); };
template <typename T> T Tools::next(T x) { return x + 1; }

[numthreads(1, 1, 1)] void main()
{
    data[0] = pick(int3(1, 2, 3));
    data[1] = pick(1u);
    data[2] = pick(half3(1, 2, 3));
    Length four = {4};
    data[3] = (3 * four).n;
    auto wide = sizeof(unsigned int64_t);
    data[4] = wide;
    Row<float> row;
    data[5] = row.items.Length;
    data[6] = Tools::next(4);
    data[7] = unsigned(1);
}

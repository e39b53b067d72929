// Deduction, defaults, explicit arguments, specialisation and ordering of function templates.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main -w
// BUFFER 0: int 3 0*17
// EXPECT 0: int 3 9 6 3 23 7 1 2 3 4 5 12 40 8 13 5 6 11
RWStructuredBuffer<int> data : register(u0);

template <typename T> T square(T x) { return x * x; }
template <typename T, int N> T total(vector<T, N> v) { T sum = 0; for (int i = 0; i < N; i++) sum += v[i]; return sum; }
template <typename T, uint N> uint count(T items[N]) { return N; }
template <typename T, int R, int C> int shape(matrix<T, R, C> m) { return R * 10 + C; }
template <int Step = 4, typename T> T next(T x) { return x + Step; }

template <typename T> int kind(T x) { return 1; }
template <typename T> int kind(vector<T, 2> x) { return 2; }
template <> int kind<float>(float x) { return 3; }
template <> int kind(bool x) { return 4; }
int kind(uint x) { return 5; }

template <typename T> T later(T x, T factor = 4);
template <typename U> U later(U x, U factor) { return x * factor; }

template <int N> int countdown() { return N * 4 + countdown<N - 1>(); }
template <> int countdown<0>() { return 0; }

template <typename T> using pair = vector<T, 2>;
template <typename T> T second(pair<T> p) { return p.y; }
template <typename T> T first(RWStructuredBuffer<T> buffer) { return buffer[0]; }
template <typename T> void swap(inout T a, inout T b) { T kept = a; a = b; b = kept; }

struct Six { int six; static Six make() { Six made = {6}; return made; } int get() { return six; } };
struct Eleven { int eleven; int get() { return eleven; } };
template <typename T = Six> int ask(T source = Six::make()) { return source.get(); }

[numthreads(1, 1, 1)] void main()
{
    int three = data[0], list[3] = {1, 2, 3};
    data[1] = square(three);
    data[2] = total(int3(1, 2, three));
    data[3] = count(list);
    data[4] = shape((float2x3)0);
    data[5] = next(three);
    data[6] = kind(three);
    data[7] = kind(float2(1, 2));
    data[8] = kind(1.0f);
    data[9] = kind(true);
    data[10] = kind(1u);
    data[11] = later(three);
    data[12] = countdown<4>();
    data[13] = second(int2(three, 8));
    data[14] = next<10>(first(data));
    int five = 5;
    swap(three, five);
    data[15] = three;
    data[16] = ask();
    Eleven eleven = {11};
    data[17] = ask(eleven);
}

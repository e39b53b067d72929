// Qualified names, `using`, and which overloads a call sees.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main -w
// BUFFER 0: int 0*12
// EXPECT 0: int 1 2 3 4 5 6 7 8 9 10 11 12
RWStructuredBuffer<int> data : register(u0);

static const int level = 1;
namespace outer {
static const int level = 2;
namespace inner { int both() { return level + ::level; } int defined_later(); }
struct Token { int value; };
int read(Token token) { return token.value; }
int choose(float x) { return 6; }
}
int outer::inner::defined_later() { return level * 2; }
namespace other { int choose(bool x) { return 7; } int only() { return 8; } }
namespace short_name = outer::inner;
using namespace other;
int choose(int x) { return 9; }

int early(int x) { return 10; }
template <typename T> int call_early(T x) { return early(x); }
int early(float x) { return -1; }

template <typename T> int call_late(T x) { return late(x); }
struct Late { int value; };
int late(Late x) { return x.value; }

int abs(Late x) { return 5; }

[numthreads(1, 1, 1)] void main()
{
    data[0] = level;
    data[1] = outer::level;
    data[2] = short_name::both();
    data[3] = outer::inner::defined_later();
    outer::Token token = {5};
    data[4] = read(token);
    {
        using outer::choose;
        data[5] = choose(1.0f);
    }
    data[6] = choose(true);
    data[7] = only();
    data[8] = choose(1);
    data[9] = call_early(1.0f);
    Late value = {11};
    data[10] = call_late(value);
    data[11] = abs(value) + abs(-7);
}

// Statics start at zero or are initialised in order, and a function's static keeps its value.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 5 0*5
// EXPECT 0: int 5 0 11 1 6 7
RWStructuredBuffer<int> data : register(u0);
static int untouched;
static int calls;

int count_call()
{
    return ++calls;
}

static int first = data[0] * 2;
static int second = first + 1;
static int never_named = count_call();

int next(int start)
{
    static int value = start;
    return ++value;
}

[numthreads(1, 1, 1)] void main()
{
    data[1] = untouched;
    data[2] = second;
    data[3] = calls;
    data[4] = next(data[0]);
    data[5] = next(100);
}

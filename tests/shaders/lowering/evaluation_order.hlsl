// What is evaluated, and when, in each dialect and version.
// RUN[2021]: hlslc -T cs_6_0
// RUN[2018]: hlslc -T cs_6_0 -HV 2018
// RUN[glslang]: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 0*6
// EXPECT[2021] 0: int 0 1 3 56 21 123
// EXPECT[2018] 0: int 0 12 34 567 21 123
// EXPECT[glslang] 0: int 0 12 34 567 12 123
RWStructuredBuffer<int> data : register(u0);
static int trace;

int mark(int digit, int result)
{
    trace = trace * 10 + digit;
    return result;
}

void record(int place)
{
    data[place] = trace;
    trace = 0;
}

int sum(int a, int b, int c) { return a + b + c; }

[numthreads(1, 1, 1)] void main()
{
    int zero = data[0], values[1];
    bool both = mark(1, zero) && mark(2, zero);
    record(1);
    bool either = mark(3, zero + 1) || mark(4, zero);
    record(2);
    int chosen = mark(5, zero) == 0 ? mark(6, 0) : mark(7, 0);
    record(3);
    values[mark(1, zero)] = mark(2, 0);
    record(4);
    sum(mark(1, 0), mark(2, 0), mark(3, 0));
    record(5);
}

// `out` and `inout` copy in and out, left to right, and each place is evaluated once.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 1 0*15
// EXPECT 0: int 1  11  2 1  1 0 5 0  3  1 8 3 7  4  9
RWStructuredBuffer<int> data : register(u0);
static int shared_value;

void add_to_both(inout int first, inout int second)
{
    first += 1;
    second += 10;
}

int add_and_look(inout int value)
{
    value += 1;
    return shared_value;
}

void set_five(out int value) { value = 5; }
void set_fraction(out float value) { value = 3.75; }
void set_pair(out int2 pair) { pair = int2(7, 8); }

void change_copy(int values[2]) { values[0] = 100; }

struct Counter {
    int count;
    void step(int amount) { count += amount; }
};

[numthreads(1, 1, 1)] void main()
{
    int one = data[0];
    int aliased = one;
    add_to_both(aliased, aliased);
    data[1] = aliased;

    shared_value = one;
    int seen = add_and_look(shared_value);
    data[2] = shared_value;
    data[3] = seen;

    int index = 0, values[3] = {0, 0, 0};
    set_five(values[++index]);
    data[4] = index;
    for (int i = 0; i < 3; i++)
        data[5 + i] = values[i];

    int converted;
    set_fraction(converted);
    data[8] = converted;

    int4 vector_value = int4(one, 2, 3, 4);
    set_pair(vector_value.wy);
    for (int j = 0; j < 4; j++)
        data[9 + j] = vector_value[j];

    int kept[2] = {4, 4};
    change_copy(kept);
    data[13] = kept[0];

    Counter counters[2] = {{0}, {2}};
    counters[one].step(7);
    data[14] = counters[1].count;
}

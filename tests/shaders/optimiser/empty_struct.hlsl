// A function that takes an empty struct is inlined even at -Od: some drivers refuse it.
// BUFFER 0: int 1
// EXPECT 0: int 7
RWStructuredBuffer<int> data : register(u0);

struct Empty {
    int get() { return 6; }
};

int ask(Empty empty)
{
    return empty.get();
}

[numthreads(1, 1, 1)] void main()
{
    Empty empty;
    data[0] += ask(empty);
}

// An explicit specialisation still ranks as its template does among overloaded templates.
// BUFFER 0: int 0*4
// EXPECT 0: int 1 2 3 4
RWStructuredBuffer<int> results : register(u0);

struct Sorter {
    template <typename T> int kind(T value) { return 1; }
    template <typename T> int kind(vector<T, 2> value) { return 2; }
    template <> int kind<uint>(uint2 value) { return 3; }
    template <> int kind<bool>(bool value) { return 4; }
};

[numthreads(1, 1, 1)] void main()
{
    Sorter sorter;
    results[0] = sorter.kind(1.0f);
    results[1] = sorter.kind(float2(1, 2));
    results[2] = sorter.kind(uint2(1, 2));
    results[3] = sorter.kind(true);
}

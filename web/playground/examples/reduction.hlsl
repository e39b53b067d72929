// Add -Od to the options to keep the functions.
struct Largest
{
    static float combine(float a, float b) { return max(a, b); }
};

template <typename Operation, uint Count>
float reduce(StructuredBuffer<float> values, uint first)
{
    float total = values[first];
    [unroll] for (uint i = 1; i < Count; i++)
        total = Operation::combine(total, values[first + i]);
    return total;
}

StructuredBuffer<float> heights : register(t0);
RWStructuredBuffer<float> peaks : register(u1);

[numthreads(64, 1, 1)]
void main(uint thread : SV_DispatchThreadID)
{
    peaks[thread] = WaveActiveMax(reduce<Largest, 4>(heights, 4 * thread));
}

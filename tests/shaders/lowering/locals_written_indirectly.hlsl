// A local that is only read gets no variable, so each way of writing one has to be noticed.
// RUN: hlslc -T cs_6_0
// BUFFER 0: float 2.5 0*15
// EXPECT 0: float _ 3.5 3.5 7 2 8 9 10 11 12 13 14 4 16 5 2
RWStructuredBuffer<float> data : register(u0);

struct Pair {
    float first, second;
    float operator()(inout float value) { return value = second; }
};

void bump_shared(groupshared float value) { value += 1; }
void bump_reference([[vk::ext_reference]] float value) { value += 1; }
void fill(out Pair pair) { pair.first = 7; pair.second = 7; }
template <typename T> void set(out T place, T value) { place = value; }
float truncated(float value) { modf(data[0], value); return value; }
[[vk::ext_instruction(62)]] void store([[vk::ext_reference]] float place, float value);

[numthreads(1, 1, 1)] void main()
{
    float start = data[0];
    float a = start, b = start;
    bump_shared(a);
    bump_reference(b);
    data[1] = a;
    data[2] = b;

    float2 c = start;
    fill((Pair)c);
    data[3] = c.y;
    data[4] = truncated(start);

    float4 d = start, e = start;
    ((float2)d).y = 8;
    (float2)e = 9;
    data[5] = d.y;
    data[6] = e.y;

    float f = start, g = start, h = start;
    (start, f) = 10;
    set(g, 11.0f);
    Pair pair = {0, 12};
    pair(h);
    data[7] = f;
    data[8] = g;
    data[9] = h;

    float2x2 m = start;
    float stored = start;
    m[uint(start) - 1].y = 13;
    store(stored, 14);
    data[10] = m._22;
    data[11] = stored;

    uint count = start, stride = start;
    data.GetDimensions(count, stride);
    data[12] = stride;
    data[13] = count;

    int2 stepped = start;
    ++(stepped.x += 2);
    data[14] = stepped.x;
    data[15] = stepped.y;
}

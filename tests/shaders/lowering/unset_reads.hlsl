// The warning is for reads that no write can precede, and for no others.
RWStructuredBuffer<float4> data : register(u0);

struct Pair {
    float a, b;
    void clear() { a = b = 0; }
};

void set(out float value) { value = 1; }
float ignore(float placeholder) { return 1; }

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    float never;
    data[0] = never; // warning: 'never' is read before it has a value
    data[1] = never;

    float sum;
    for (uint i = 0; i < id; i++)
        sum += data[i].x; // warning: 'sum' is read before it has a value
    data[2] = sum;

    float previous;
    for (uint j = 0; j < id; j++) {
        if (j > 0)
            data[j] = previous;
        previous = j;
    }

    float sometimes, through_argument;
    if (id)
        sometimes = 1;
    set(through_argument);
    float4 by_halves;
    by_halves.xy = 0;
    by_halves.zw = 1;
    float placeholder;
    data[4] = ignore(placeholder);
    Pair by_method;
    by_method.clear();
    data[3] = sometimes + through_argument + by_halves + by_method.a;
}

// RUN: hlslc -T cs_6_0 -DT=float
// RUN: hlslc -T cs_6_0 -DT=int
// RUN: hlslc-glslang -D -V -S comp -e main -DT=float
// BUFFER 0: 1
// BUFFER 1: 0*18
// EXPECT 1: 14 32   9 12 15   14 32 32 77   14   4 8 12   3 6   6 4   1
StructuredBuffer<float> inputs : register(t0);
RWStructuredBuffer<float> results : register(u1);

static uint next;

void put(float x) { results[next++] = x; }
void put(float2 v) { put(v.x); put(v.y); }
void put(float3 v) { put(v.xy); put(v.z); }

[numthreads(1, 1, 1)] void main()
{
    T one = (T)inputs[0];
    matrix<T, 2, 3> m = {one, 2, 3, 4, 5, 6};
    vector<T, 3> v = {one, 2, 3};
    put((float2)mul(m, v));
    put((float3)mul(v.xy, m));
    matrix<T, 2, 2> square = mul(m, transpose(m));
    put((float2)square[0]);
    put((float2)square[1]);
    put((float)mul(v, v));
    put((float3)mul(m[1].x, v));
    put((float2)transpose(m)[2]);
    matrix<T, 2, 1> column = {one, 2};
    matrix<T, 1, 2> row = {3, 2};
    put((float2)mul(column, row)[1]);
    put((float)(all(m) && !any(m - m)));
}

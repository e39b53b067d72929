// The pragma holds from its place on, also when a macro makes it.
// UNIFORM 0: 1 2 0 0  3 4 0 0   1 2 0 0  3 4 0 0   1 2 0 0  3 4 0 0   1 2 0 0  3 4 0 0
// BUFFER 1: 0*4
// EXPECT 1: 3 2 3 3
#define COLUMNS _Pragma("pack_matrix(column_major)")

cbuffer Matrices : register(b0)
{
    float2x2 before;
#pragma pack_matrix(row_major)
    float2x2 rows;
    column_major float2x2 marked;
    COLUMNS
    float2x2 columns;
};
RWStructuredBuffer<float4> results : register(u1);

[numthreads(1, 1, 1)]
void main()
{
    results[0] = float4(before._12, rows._12, marked._12, columns._12);
}

// A block's majorness is its matrices' default, and a const member is still a member.
// RUN: hlslc-glslang -D -V -S comp -e main -w
// UNIFORM 0: float 1 2 0 0 3 4 0 0 1 2 0 0 3 4 9
// BUFFER 1: float 0*3
// EXPECT 1: float 2 3 9
row_major cbuffer Block : register(b0) {
    float2x2 rows;
    column_major float2x2 columns;
    const float level = 6;
};
RWStructuredBuffer<float> data : register(u1);

[numthreads(1, 1, 1)] void main()
{
    data[0] = rows[0][1];
    data[1] = columns[0][1];
    data[2] = level;
}

// Only HLSL 2021 leaves operands unevaluated.
// RUN[new]: hlslc -T cs_6_0 -HV 2021
// RUN[old]: hlslc -T cs_6_0 -HV 2018
// RUN[old]: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 0 0 0 0
// EXPECT[new] 0: int 0 0 0 10
// EXPECT[old] 0: int 0 1 1 11
RWStructuredBuffer<int> data : register(u0);

[numthreads(1, 1, 1)] void main()
{
    bool no = data[0];
    int a = 0, b = 0, c = 0, d = 0;
    no && ++a;
    !no || ++b;
    no ? ++c : ++d;
    data[1] = a;
    data[2] = b;
    data[3] = d * 10 + c;
}

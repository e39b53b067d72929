// RUN: hlslc -T cs_6_0 -fspv-reflect
// CHECK: OpDecorateId %list {{(Hlsl)?}}CounterBuffer{{(GOOGLE)?}} %counter_var_list
// CHECK: %counter_var_list = OpVariable
// CHECK: %list = OpVariable
AppendStructuredBuffer<uint> list;

[numthreads(1, 1, 1)] void main()
{
    list.Append(1);
}

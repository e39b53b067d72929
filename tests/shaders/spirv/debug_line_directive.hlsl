// #line moves positions, except those that point into embedded text.
// RUN[lines]: hlslc -T cs_6_0 -fspv-debug=line
// RUN[text]: hlslc -T cs_6_0 -fspv-debug=vulkan-with-source
// CHECK[lines]: {{(%\w+) = OpString "graph.nodes"(?s:.*)OpLine \1}} 700 13
// CHECK[text]: DebugLine {{%\w+}} %uint_11 %uint_11 %uint_13 %uint_13
RWStructuredBuffer<float> data;

[numthreads(1, 1, 1)] void main()
{
#line 700 "graph.nodes"
    data[0] = 1;
}

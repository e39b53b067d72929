// Inline SPIR-V may leave out the operands of a mode or a decoration. No such module is valid, so
// the shader has an error, which is found only after the tree is printed.
// RUN: hlslc -T ps_6_0
// CHECK(tree): Linker Objects
[[vk::spvexecutionmode(/* OutputVertices */ 26)]]
float4 main([[vk::ext_decorate(/* Component */ 31)]] float value : VALUE) : SV_Target
{
    SetMeshOutputCounts(1, 1); // error: mesh
    return value;
}

// The mark reaches the operand that is consumed, through arithmetic, variables and calls.
// RUN[old]: hlslc -T cs_6_0
// RUN[new]: hlslc -T cs_6_0 -fspv-target-env=vulkan1.2
// CHECK: OpCapability SampledImageArrayNonUniformIndexing
// CHECK[old]: OpExtension "SPV_EXT_descriptor_indexing"
// CHECK-NOT[new]: OpExtension
// CHECK: OpDecorate {{%(\w+) NonUniform(?s:.*)%\1}} = OpSampledImage
// CHECK(Od): OpDecorate {{%(\w+) NonUniform(?s:.*)%\1}} = OpSampledImage
Texture2D<float> textures[] : register(t0, space1);
SamplerState nearest : register(s1);
RWStructuredBuffer<float> data : register(u2);

uint next(uint index) { return index + 1; }

[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    uint index = next(NonUniformResourceIndex(id));
    data[id] = textures[index].SampleLevel(nearest, 0.5, 0);
}

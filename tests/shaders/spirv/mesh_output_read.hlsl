// A mesh shader may write part of an output, but Vulkan does not let it read one.
// RUN: hlslc -T ms_6_5 -fspv-target-env=vulkan1.3
// RUN[reads]: hlslc -T ms_6_5 -fspv-target-env=vulkan1.3 -DREADS
struct Vertex {
    float4 position : SV_Position;
};

[outputtopology("triangle")][numthreads(3, 1, 1)] void main(uint id : SV_GroupIndex,
                                                            out vertices Vertex corners[3],
                                                            out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 1);
    corners[id].position.xy = id;
    corners[id].position.zw = 1;
    triangles[0] = uint3(0, 1, 2);
#ifdef READS
    corners[id].position *= 2; // error[reads]: cannot read its outputs
#endif
}

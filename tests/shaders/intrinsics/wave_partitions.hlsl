// RUN: hlslc -T cs_6_5 -fspv-target-env=vulkan1.1
// CHECK: OpExtension "SPV_NV_shader_subgroup_partitioned"
// CHECK: OpGroupNonUniformPartition
// CHECK: OpGroupNonUniformIAdd %uint %uint_3 PartitionedExclusiveScan
// CHECK: OpGroupNonUniformBallotBitCount %uint %uint_3 ExclusiveScan
RWStructuredBuffer<uint> data;

[numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex)
{
    uint4 peers = WaveMatch(data[id]);
    data[id] = WaveMultiPrefixSum(id, peers) + WaveMultiPrefixCountBits(id & 1, peers);
}

// RUN: hlslc -T lib_6_8 -fspv-target-env=vulkan1.3
// CHECK: OpExecutionModeId %spread MaxNumWorkgroupsAMDX %uint_8 %uint_1 %uint_1
// CHECK: OpExecutionModeId %spread MaxNodeRecursionAMDX %uint_3
// CHECK: OpExecutionMode %gather CoalescingAMDX
// CHECK: OpExecutionModeId %gather ShaderIndexAMDX %uint_2
// CHECK: OpMemberDecorate {{%\w+}} 1 PayloadDispatchIndirectAMDX
// CHECK: TrackFinishWritingAMDX
// CHECK: NodeMaxPayloadsAMDX %uint_16
// CHECK: PayloadNodeBaseIndexAMDX %uint_2
// CHECK: PayloadNodeArraySizeAMDX %uint_4
// CHECK: PayloadNodeSparseArrayAMDX
// CHECK: NodeSharesPayloadLimitsWithAMDX
// CHECK: OpConstantStringAMDX "gather"
// CHECK: OpConstantStringAMDX "ticks"
// CHECK: OpIsNodePayloadValidAMDX
// CHECK: OpAllocateNodePayloadsAMDX {{%\w+}} %uint_4 %uint_2
// CHECK: OpAllocateNodePayloadsAMDX {{%\w+}} %uint_2 %uint_5 %uint_0
// CHECK-COUNT 2: OpEnqueueNodePayloadsAMDX
// CHECK: OpNodePayloadArrayLengthAMDX
struct [NodeTrackRWInputSharing] Job {
    bool is_wanted;
    uint3 grid : SV_DispatchGrid;
};

struct Result { float3 values[2]; };

RWStructuredBuffer<float> sums;

void fill(ThreadNodeOutputRecords<Result> results, uint id)
{
    results[1].values[0] = id;
    results.Get().values[1].y = GetRemainingRecursionLevels();
}

[Shader("node")] [NodeMaxDispatchGrid(8, 1, 1)] [NodeMaxRecursionDepth(3)] [NumThreads(4, 1, 1)]
void spread(uint id : SV_GroupIndex, RWDispatchNodeInputRecord<Job> job,
            [MaxRecords(16)] [NodeID("gather", 2)] [NodeArraySize(4)] [AllowSparseNodes]
            NodeOutputArray<Result> outputs,
            [MaxRecordsSharedWith(outputs)] EmptyNodeOutput ticks)
{
    if (job.Get().is_wanted && outputs[id].IsValid()) {
        ThreadNodeOutputRecords<Result> results = outputs[id].GetThreadNodeOutputRecords(2);
        fill(results, id);
        results.OutputComplete();
    }
    if (job.FinishedCrossGroupSharing())
        ticks.GroupIncrementOutputCount(5);
}

[Shader("node")] [NodeLaunch("coalescing")] [NodeID("gather", 2)] [NumThreads(4, 1, 1)]
void gather(uint id : SV_GroupIndex, [MaxRecords(4)] GroupNodeInputRecords<Result> results)
{
    if (id < results.Count()) {
        Result result = results[id];
        sums[id] = result.values[0].x;
    }
}

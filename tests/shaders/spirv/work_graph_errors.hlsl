// RUN: hlslc -T lib_6_8 -fspv-target-env=vulkan1.3
struct Job { uint size; };

[Shader("node")] [NumThreads(1, 1, 1)]
void no_grid() {} // error: needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]

[Shader("node")] [NodeLaunch("thread")] [NodeDispatchGrid(1, 1, 1)] // error: only a broadcasting node
void needless_grid() {}

[Shader("node")] [NodeLaunch("eager")] [NumThreads(1, 1, 1)] // error: a node's launch must be
void unknown_launch() {}

[Shader("node")] [NodeLaunch("thread")]
void two_inputs(ThreadNodeInputRecord<Job> first,
                ThreadNodeInputRecord<Job> second) {} // error: at most one input

[Shader("node")] [NodeLaunch("thread")]
void late_lender([MaxRecordsSharedWith(last)] NodeOutput<Job> first, // error: 'last' is not an earlier node output
                 [MaxRecords(2)] NodeOutput<Job> last) {}

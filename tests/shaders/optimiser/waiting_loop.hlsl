// A loop that waits on coherent memory stays, though it computes nothing.
// CHECK: OpLoopMerge
globallycoherent RWStructuredBuffer<uint> flags;
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)] void main()
{
    while (flags[0] == 0) {
    }
    data[0] = data[1];
}

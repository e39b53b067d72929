// Before OpCopyLogical, this copy would take an instruction for each of 27 million numbers.
struct Volume { float cells[300][300][300]; };
RWStructuredBuffer<Volume> volumes;
groupshared Volume copy;

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    copy = volumes[0]; // error: SPIR-V has a limit of 4194303 ids
    GroupMemoryBarrier();
    volumes[1].cells[0][0][0] = copy.cells[id][id][id];
}

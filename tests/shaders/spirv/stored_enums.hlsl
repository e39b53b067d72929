// In a buffer, an enum is a signed integer whatever its base.
// RUN: hlslc -T cs_6_0
// RUN: hlslc -T cs_6_0 -fspv-target-env=vulkan1.2
// BUFFER 0: uint 4026531840 0 0  0 0 0
// EXPECT 0: uint 4026531840 1 1  4026531840 1 1
// CHECK: OpTypeStruct %int
enum Level : uint { LOW = 1, HIGH = 0xF0000000 };
struct Entry { Level first; Level rest[2]; };
RWStructuredBuffer<Entry> entries : register(u0);

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    Entry entry = entries[0];
    entry.rest[id] = entry.first > LOW ? LOW : HIGH;
    entry.rest[1] = LOW;
    entries[0] = entry;
    entries[1] = entry;
}

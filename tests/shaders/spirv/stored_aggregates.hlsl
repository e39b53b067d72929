// Aggregates move between buffers, locals and phis in every layout, before and after OpCopyLogical.
// RUN: hlslc -T cs_6_0
// RUN: hlslc -T cs_6_0 -fspv-target-env=vulkan1.2
// RUN: hlslc-glslang -D -V -S comp -e main
// UNIFORM 0: uint 1 0 0 0  0 0 0 0  float 10 0 0 0  11 0 0 0
// BUFFER 1: uint 0 1 float 20 21  uint 1 0 float 30 31  0*20
// BUFFER 2: uint 3
// EXPECT 1: _*8
//   + uint 1 0 float 10 11
//   + uint 0 1 float 20 5
//   + uint 1 1 float 3 4
//   + uint 1 0 float 1 2
//   + uint 1 0 float 93 31
struct Item {
    bool flags[2];
    float values[2];
};

cbuffer Constants : register(b0) { Item constant; };
RWStructuredBuffer<Item> items : register(u1);
RWStructuredBuffer<uint> counts : register(u2);

[numthreads(1, 1, 1)] void main()
{
    uint count = counts[0];
    items[2] = constant;

    Item changed = items[0];
    changed.values[1] = 5;
    items[3] = changed;

    Item built = {{true, count > 2}, {count, count + 1}};
    items[4] = built;

    Item known = {{true, false}, {1, 2}};
    items[5] = known;

    Item carried = items[0];
    [loop] for (uint i = 0; i < count; i++) {
        float sum = i ? carried.values[0] + carried.values[1] : 31;
        carried = items[1];
        carried.values[0] = sum;
    }
    items[6] = carried;
}

// Arrays follow the specialisation constants that size them, here past their defaults.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// SPEC 0: int 5
// BUFFER 0: int 0*6
// UNIFORM 1: int 9 0 0 0  10 0 0 0  20 0 0 0  30 0 0 0  40 0 0 0  50 0 0 0
// BUFFER 2: int 1
// BUFFER 2: int 2
// BUFFER 2: int 3
// BUFFER 2: int 4
// BUFFER 2: int 5
// EXPECT 0: int 150 50 77 11 5 8
// CHECK: OpSpecConstantOp
[[vk::constant_id(0)]] const int COUNT = 2;
static const int WIDE = COUNT * 2 + 1;

struct Light { int4 power; };

[[vk::binding(0)]] RWStructuredBuffer<int> results;
[[vk::binding(1)]] cbuffer Scene { int4 ambient; Light lights[COUNT]; };
[[vk::binding(2)]] RWStructuredBuffer<int> sources[COUNT];
groupshared int tile[WIDE][COUNT];
static int history[COUNT];

[numthreads(1, 1, 1)] void main()
{
    int powers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        powers[i] = lights[i].power.x;
        results[0] += powers[i];
    }
    results[1] = powers[4];
    tile[10][4] = 77;
    tile[9][4] = 1;
    results[2] = tile[10][4];
    results[3] = tile.Length;
    results[4] = sources[4][0];
    history[3] = 8;
    results[5] = history[3] + history[4];
}

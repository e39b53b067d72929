// A local that has no variable stays usable when early exits are rewritten and loops are unrolled.
// RUN: hlslc -T cs_6_0 -HV 2018
// BUFFER 0: uint 3 0*11
// EXPECT 0: uint 3 6 16 22 3 7 12 9 10 6 12 4
RWStructuredBuffer<uint> data : register(u0);

uint early(uint n)
{
    uint before = n * 2;
    if (n == 3)
        return before;
    uint between = before + 1;
    switch (n) {
    case 0:
        return between;
    case 1: {
        uint inner = between * 5;
        if (inner > 100)
            break;
        return inner + n;
    }
    }
    uint after = between + before;
    return after;
}

uint skipping(uint n)
{
    uint sum = 0;
    for (uint i = 0; i < 4; i++) {
        uint before = i + n;
        if (i == 1)
            continue;
        uint after = before * 2;
        if (i == 3)
            break;
        sum += after;
    }
    return sum + 2 * n;
}

uint unrolled(uint n)
{
    uint last = 0, sum = 0;
    [unroll] for (uint i = 0; i < 3; i++) {
        uint earlier = last;
        last = n + i;
        if (earlier == 0)
            continue;
        sum += earlier;
    }
    return sum;
}

uint undone(uint n)
{
    uint sum = 0, step = n + 1;
    [unroll] for (uint i = 0; i < n; i++) {
        uint earlier = sum;
        sum = earlier + step;
    }
    return sum;
}

[noinline] uint called(uint n) { return n * n; }

[numthreads(1, 1, 1)] void main()
{
    uint n = data[0];
    data[1] = early(n);
    data[2] = early(n - 2);
    data[3] = skipping(n);
    for (uint j = 0, limit = n; j < limit; j++) {
    }
    data[4] = limit;
    data[5] = unrolled(n);
    data[6] = undone(n);
    data[7] = called(n);

    switch (n) {
    case 3:
        for (uint k = 0, leaked = n + 7; k < 1; k++) {
        }
    default:
        data[8] = leaked;
    }

    uint2x2 table = {n, n + 1, n + 2, n + 3};
    data[9] = table[n - 2][n - 2];
    uint count = 0, stride = 0;
    data.GetDimensions(count, stride);
    data[10] = count;
    data[11] = stride;
}

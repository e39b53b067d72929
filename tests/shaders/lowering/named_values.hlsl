// A local or a parameter that is only read needs no variable. Every way of writing one counts.
// BUFFER 0: uint 3 0 0 0 0 0 0 0 0 0
// EXPECT 0: uint 3 4 7 9 5 8 6 10 3 12
// CHECK-NOT(lowered-ir): VARIABLE kept
// CHECK(lowered-ir): VARIABLE stepped
RWStructuredBuffer<uint> data : register(u0);

void add(inout uint sum, uint kept) { sum += kept; }
uint twice(uint copy) { copy *= 2; return copy; }

[numthreads(1, 1, 1)] void main()
{
    uint kept = data[0];
    uint stepped = kept;
    stepped++;
    data[1] = stepped;
    uint passed = kept;
    add(passed, stepped);
    data[2] = passed;
    uint2 part = kept;
    part.yx[0] = 6;
    data[3] = part.x + part.y;
    uint after_comma = kept;
    (stepped, after_comma) = 5;
    data[4] = after_comma;
    uint result = kept;
    InterlockedExchange(data[5], 8, result);
    data[6] = twice(kept) + result;
    uint cast = kept;
    add((uint)cast, 7);
    data[7] = cast;
    switch (kept) {
    case 3:
        uint across = kept;
    default:
        data[8] = across;
    }
    for (uint i = 0; i < kept; i++) {
        uint each_trip = i * 4;
        data[9] += each_trip;
    }
}

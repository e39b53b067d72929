// A return from two loops and a switch carries its value out through flags.
// BUFFER 0: int 0 5 11 99
// EXPECT 0: int 0 111 323 -11
RWStructuredBuffer<int> data : register(u0);

int find(int wanted)
{
    int skipped = 0;
    for (int row = 0; row < 3; row++) {
        [loop] for (int column = 0; column < 4; column++) {
            switch (row * 4 + column - wanted) {
            case 0:
                return 100 * skipped + 10 * row + column;
            default:
                if (column != 2)
                    continue;
                break;
            }
            skipped++;
        }
    }
    return -8 - skipped;
}

[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    data[id] = find(data[id]);
}

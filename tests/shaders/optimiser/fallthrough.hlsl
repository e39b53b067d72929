// Values reach a case both from the switch and from the case before, also in a second round.
// BUFFER 0: int 0 1 2 3 4
// EXPECT 0: int 111 110 100 1100 1000
RWStructuredBuffer<int> data : register(u0);

[numthreads(5, 1, 1)] void main(uint id : SV_GroupIndex)
{
    int sums[2] = {0, 0};
    switch (data[id]) {
    case 0:
        sums[0] += 1;
    case 1:
        sums[0] += 10;
    case 2:
        sums[1] += 100;
        break;
    case 3:
        sums[1] += 100;
    default:
        sums[0] += 1000;
    }
    data[id] = sums[0] + sums[1];
}

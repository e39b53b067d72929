// Fall-through, `continue` inside a switch, and a `do` whose `continue` goes to its condition.
// RUN: hlslc -T cs_6_0
// RUN: hlslc-glslang -D -V -S comp -e main
// BUFFER 0: int 5 0*3
// EXPECT 0: int 5 2321 9 4
RWStructuredBuffer<int> data : register(u0);

int first_square_above(int limit)
{
    for (int i = 0;; i++) {
        while (i * i > limit * 2)
            return i;
    }
    return -1;
}

[numthreads(1, 1, 1)] void main()
{
    int count = data[0], total = 0;
    [unroll(1.5)] for (int i = 0; i < count; i++) {
        switch (i) {
        case 0:
            total += 1;
        case 1:
            total += 10;
            break;
        default:
            total += 100;
            continue;
        }
        total += 1000;
    }
    data[1] = total;

    int odd_sum = 0, j = 0;
    do {
        if (++j % 2 == 0)
            continue;
        odd_sum += j;
    } while (j < count + 1);
    data[2] = odd_sum;
    data[3] = first_square_above(count);
}

// Scopes of statements, labels inside blocks, and names that look like something else.
// RUN[2021]: hlslc -T cs_6_0
// RUN[2018]: hlslc -T cs_6_0 -HV 2018
// BUFFER 0: int 3 0*7
// EXPECT[2021] 0: int 3 100 11 6 2 5 1 14
// EXPECT[2018] 0: int 3 3 11 6 2 5 1 14
RWStructuredBuffer<int> data : register(u0);
static int i = 100;
struct Light { int power; };

[numthreads(1, 1, 1)] void main()
{
    for (int i = 0; i < data[0]; i++) {}
    data[1] = i;

    int sum = 0;
    switch (data[0]) {
    case 2: {
        sum = 100;
    case 3:
        sum += 1;
    }
    default:
        sum += 10;
    }
    data[2] = sum;

    if (int twice = data[0] * 2)
        data[3] = twice;
    while (int left = data[0] - 1 - data[4])
        data[4]++;

    float length = length(float2(data[0], 4));
    data[5] = round(length);
    int sample = 1, point = 2, line = sample < point;
    data[6] = line;
    Light Light = {7};
    data[7] = (Light).power + (int)(Light.power);
}

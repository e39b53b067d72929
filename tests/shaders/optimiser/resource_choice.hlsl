// A resource that is chosen at run time: within one array by its index, otherwise by branches.
// BUFFER 0: int 0 1 2 3
// BUFFER 1: int 10
// BUFFER 2: int 20
// BUFFER 2: int 30
// EXPECT 0: int 20 10 30 30
// EXPECT 1: int 10
// CHECK: OpSwitch
RWStructuredBuffer<int> data : register(u0);
RWStructuredBuffer<int> single : register(u1);
RWStructuredBuffer<int> several[2] : register(u2);

struct Source {
    RWStructuredBuffer<int> buffer;
};

[numthreads(1, 1, 1)] void main()
{
    for (int i = 0; i < 4; i++) {
        Source source = {several[0]};
        for (int step = 0; step < data[i]; step++) {
            if (step == 0)
                source.buffer = single;
            else
                source.buffer = several[1];
        }
        data[i] = source.buffer[0];
    }
}

// BUFFER 0: int 0 0 0 0
// BUFFER 1: int 1
// BUFFER 2: int 10 20 30
// BUFFER 3: int 3
// BUFFER 4: int 0*4
// BUFFER 5: int 5
// EXPECT 0: int 0 30 20 0
// EXPECT 1: int 3
// EXPECT 3: int 1
// EXPECT 4: int 5 5 4 4
[[vk::binding(0), vk::counter_binding(1)]] AppendStructuredBuffer<int> appended;
[[vk::binding(2), vk::counter_binding(3)]] ConsumeStructuredBuffer<int> consumed;
[[vk::binding(4), vk::counter_binding(5)]] RWStructuredBuffer<int> counted;

[numthreads(1, 1, 1)] void main()
{
    appended.Append(consumed.Consume());
    appended.Append(consumed.Consume());
    counted[0] = counted.IncrementCounter();
    counted[1] = counted.DecrementCounter();
    counted.GetDimensions(counted[2], counted[3]);
}

// A counter takes a binding when it is first needed, and the heaps come after everything.
// RUN: hlslc -T cs_6_6 -fspv-preserve-bindings
// CHECK: %plain Binding 0
// CHECK: %queue Binding 1
// CHECK: %counter_var_queue Binding 2
// CHECK: %counted Binding 3
// CHECK: %counter_var_counted Binding 4
// CHECK: %ResourceDescriptorHeap Binding 5
// CHECK-NOT: counter_var_plain
RWStructuredBuffer<uint> plain;
AppendStructuredBuffer<uint> queue;
RWStructuredBuffer<uint> counted;

[numthreads(1, 1, 1)] void main()
{
    Buffer<uint> from_heap = ResourceDescriptorHeap[plain[0]];
    queue.Append(counted.IncrementCounter() + from_heap[0]);
}

// Structs that hold only empty structs can be copied from and to every kind of variable.
// RUN: hlslc -T vs_6_0
// CHECK: OpEntryPoint Vertex
// CHECK-NOT: OpStore
struct Empty {};
struct Outer { Empty inner, several[2]; };
Outer loose;
static Outer kept;
cbuffer Constants { Outer member; };

Outer main(Outer input, out Outer output)
{
    kept = loose;
    kept.inner = loose.several[1];
    output = member;
    return input;
}

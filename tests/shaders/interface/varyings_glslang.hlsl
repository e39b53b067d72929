// RUN: hlslc-glslang -D -V -S frag -e main
// CHECK(tree): Linker Objects
// CHECK(tree): '@entryPointOutput.first' (layout( location=2) out
// CHECK(tree): '@entryPointOutput.second' (layout( location=3) out
// CHECK(tree): 'input.position' ( in 4-component vector of float FragCoord)
// CHECK(tree): 'input.inner.list[0]' (layout( location=0) in
// CHECK(tree): 'input.inner.list[1]' (layout( location=1) in
// CHECK(tree): 'input.number' (layout( location=2) flat in
// CHECK(tree): 'unnamed' (layout( location=4) out
struct Inner { float list[2]; float4 position : SV_Position; };
struct Input { Inner inner; int number : SV_Numbr; }; // warning: no system value
struct Output { float4 first : SV_Target0; float4 second; };

Output main(Input input, out float4 unnamed) : SV_Target2
{
    unnamed = input.number;
    return (Output)(input.inner.list[1] + input.inner.position.x);
}

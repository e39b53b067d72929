// The level of a warning follows the pragmas, for the checker's warnings too.
void use(float2 value) {}

[numthreads(1, 1, 1)]
void main()
{
    float3 three = 0;
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
    use(three);
#pragma dxc diagnostic error "-Wconversion"
    use(three); // error: trunc
#pragma dxc diagnostic pop
    use(three); // warning: trunc
}

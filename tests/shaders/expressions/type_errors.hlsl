struct Pair { float a, b; };
struct Twin { float a, b; };
enum class Mode { on, off };

[numthreads(1, 1, 1)] void main()
{
    float2 two = 0;
    Pair pair = {1, 2};
    float3 longer = two;          // error: cannot convert from 'float2' to 'float3'
    Twin twin = pair;             // error: cannot implicitly convert from 'Pair' to 'Twin'; a cast would
    int number = Mode::on;        // error: cannot implicitly convert from 'Mode' to 'int'
    float3 few = float3(two);     // error: too few elements to initialize 'float3'
    float2 many = {two, 1};       // error: too many elements to initialize 'float2'
    two = two & 1;                // error: operator '&' cannot be applied to 'float2'
    pair = -pair;                 // error: operator '-' cannot be applied to 'Pair'
    pair = Pair(1, 2);            // error: 'Pair' has no constructor
    two = two && two;             // error: use 'and' for 'bool2'
    two = two ? 1 : 2;            // error: use 'select' for 'float2'
    if (two) {}                   // error: use 'any' or 'all'
    two = two.x ? two : pair;     // error: cannot choose between 'float2' and 'Pair'
}

static int twice;
static float twice; // error: redefinition of 'twice'
in float input; // error: 'in' does not apply to a global variable
static float unsized[]; // error: needs a size or an initializer
float empty[0]; // error: an array's size must be from 1
void nothing; // error: incomplete type 'void'
struct Loop { Loop inner; }; // error: incomplete type 'Loop'
struct Fields {
    float x = 1; // error: a field cannot have an initializer
    float y : 3; // error: a bit-field must be an integer
    float open[]; // error: an array in a struct needs a size
    groupshared float w; // error: 'groupshared' does not apply to a field
    uint z : 33; // error: width must be from 1 to 32
    static float get() { return x; } // error: the field 'x' needs an object
    void operator=(int other) {} // error: 'operator=' cannot be overloaded
};
struct Odd : float {}; // error: a base must be a struct
void Fields::absent() {} // error: matches no declaration
int result();
float result(); // error: only in its result
void defaults(int a = 1, int b) {} // error: needs a default
void again() {}
void again() {} // error: redefinition of 'again'
Texture2D wrong : register(x0); // error: 'x0' is not a register
cbuffer Block { float f : packoffset(c0.q); } // error: an offset is written like
vector<float, 5> wide; // error: must be an integer from 1 to 4
ConstantBuffer<float> plain; // error: must be a struct
row_major column_major float2x2 both; // error: both 'row_major' and 'column_major'
[[vk::location(0)]] float4 located; // error: does not apply to a global variable
[[vk::binding()]] Texture2D unbound; // error: too few arguments for 'vk::binding'
[[vk::constant_id(0)]] const int SIZE = 4;
static float sized[SIZE] = {1, 2, 3, 4}; // error: cannot initialize an array that a specialisation constant sizes
static uint bytes = sizeof(float[SIZE]); // error: has no size
enum Late { LATE = SIZE }; // error: a specialisation constant cannot be an enumerator's value
[shader(1)] void staged() {} // error: must be a string
_Static_assert(sizeof(float3) == 16, "padded"); // error: static assertion failed: padded

[numthreads(1, 1, 1)] void main()
{
    int outer = twice;
    struct Local { int get() { return outer; } }; // error: belongs to the enclosing function
}

// Constructs that are well formed, but not where they stand or not with these operands.
Texture2D spaced : register(t0, room1); // error: expected 'space' and a number
unsigned float halves; // error: 'float' cannot be unsigned
auto nothing; // error: 'auto' needs a variable with an initializer
static float ragged[2][]; // error: only an array's first dimension may be unsized
float16_t narrow; // error: needs 16-bit types
vector<float2, 2> nested; // error: must have a scalar type
StructuredBuffer bare; // error: too few template arguments
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback; // error: is not supported for Vulkan
string title = 1; // error: a string needs a string literal
enum Real : float { HALF }; // error: an enum's type must be an integer
enum Wide { LARGE = 0x100000000 }; // error: needs an enum with a 64-bit type
typedef vk::Literal<bool> Flag; // error: this type has the form
using namespace nowhere; // error: unknown namespace 'nowhere'
namespace space {}
[fast] void hinted() {} // warning: the unknown attribute 'fast' is ignored

struct Holder {
    operator float() { return 1; } // error: HLSL has no conversion operators
    private: float secret; // error: HLSL has no 'private'
    cbuffer Inner { float x; } // error: cannot be inside a function or a struct
};
int Holder::count = 1; // error: no static member 'count'

template <typename T> struct One {};
template <typename T, typename U> struct One; // error: declared with other template parameters
template <typename T> struct Holder<T> {}; // error: 'Holder' is not a template
static One<int> used;
template <> struct One<int> {}; // error: 'One<int>' is already instantiated
template <float F> struct Scaled {}; // error: must be a type, an integer or an enum
static Scaled<1> scaled;

int result(float2 pair)
{
    namespace inner {} // error: a namespace cannot be inside a function
    template <typename T> struct Local {}; // error: a template cannot be declared inside a function
    One<pair> one; // error: must be a type or a constant
    pair = space; // error: 'space' is not a value
    pair = hinted; // error: the function 'hinted' must be called
    pair = sizeof(spaced); // error: has no size
    switch (pair) {} // error: a switch needs an integer scalar
    return; // error: 'result' must return a value of type 'int'
}

[numthreads(1, 1, 1)] void main() {}

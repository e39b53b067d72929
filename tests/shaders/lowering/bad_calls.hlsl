// Only calls that the entry point reaches are errors.
RWStructuredBuffer<float> data : register(u0);

float undefined_here(float x);
float odd(float x);
float even(float x) { return odd(x - 1); } // note: 'odd' is called from 'even'
float odd(float x) { return even(x - 1); } // error: recursive call of 'even'
float unreached(float x) { return unreached(undefined_here(x)); }

[numthreads(1, 1, 1)] void main()
{
    data[0] = even(data[1]);
    data[1] = undefined_here(1); // error: 'undefined_here' is called but never defined
}

[numthreads(1, 1, 1)] void main()
{
    int a = 08;                        // error: digit that is too large for its base
    int b = 0x;                        // error: has no digits
    uint64_t c = 18446744073709551616; // error: too large for any integer type
    float d = 1e+;                     // error: no digits in its exponent
    float e = 1.0q;                    // error: invalid suffix
    int f = 'ab';                      // error: exactly one character
}

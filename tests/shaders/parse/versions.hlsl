// RUN[2016]: hlslc -T cs_6_0 -HV 2016
// RUN[2018]: hlslc -T cs_6_0 -HV 2018
enum Mode { OFF }; // error[2016]: enums need HLSL 2017 or later
template <typename T> T same(T x) { return x; } // error: templates need HLSL 2021 or later
struct Bits {
    uint low : 4; // error: bit-fields need HLSL 2021
    int operator+(int x) { return x; } // error: overloaded operators need HLSL 2021
};

[numthreads(1, 1, 1)] void main() {}

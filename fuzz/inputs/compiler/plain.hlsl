// vs_6_0 debug
#include "a.h"
float4 main(float x : X) : SV_Position
{
    return a(x);
}

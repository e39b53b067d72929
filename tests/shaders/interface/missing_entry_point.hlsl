// RUN: hlslc -T ps_6_0
// RUN: hlslc-glslang -D -V -S frag -e main
// error*: entry point 'main' is not defined
float helper() { return 1; }
float4 PSMain() : SV_Target { return helper(); } // note: did you mean 'PSMain'?
void mian() {} // note: did you mean 'mian'?

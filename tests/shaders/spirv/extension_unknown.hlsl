// RUN: hlslc -T cs_6_0 -fspv-extension=SPV_KHR_imagined
// error*: unknown SPIR-V extension 'SPV_KHR_imagined'
[numthreads(1, 1, 1)] void main() {}

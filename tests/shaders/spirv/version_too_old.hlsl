// RUN: hlslc -T lib_6_3
[shader("raygeneration")] void main() {} // error: needs SPIR-V 1.4, but the target is SPIR-V 1.0

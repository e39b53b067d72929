// RUN[old]: hlslc -T ps_6_6
// RUN[new]: hlslc -T ps_6_6 -fspv-target-env=vulkan1.3
// CHECK[old]: OpIsHelperInvocationEXT
// CHECK[new]: BuiltIn HelperInvocation
float main() : SV_Target { return IsHelperLane(); }

// RUN[model]: hlslc -T cs_6_0 -fspv-use-vulkan-memory-model
// RUN[strict]: hlslc -T cs_6_0 -Gis -fspv-extension=SPV_KHR_multiview
// RUN[library]: hlslc -T lib_6_3
// error[model]*: the Vulkan memory model needs SPIR-V 1.3
// CHECK[strict]: OpExtension "SPV_KHR_float_controls"
// error[library]*: the library has no function that is marked
[numthreads(1, 1, 1)] void main() {}

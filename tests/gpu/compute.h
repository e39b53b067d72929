/* Running a compute shader once. */
#ifndef HLSLC_TESTS_GPU_COMPUTE_H
#define HLSLC_TESTS_GPU_COMPUTE_H

#include "gpu/bindings.h"

/* False if the driver refuses the shader. */
bool gpu_dispatch(const Gpu *gpu, const GpuShader *shader, const GpuInputs *inputs,
                  const uint32_t groups[3]);

#endif

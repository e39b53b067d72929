/* Something for rays to hit: one instance of a list of opaque triangles. */
#ifndef HLSLC_TESTS_GPU_SCENE_H
#define HLSLC_TESTS_GPU_SCENE_H

#include "gpu/device.h"

enum { GPU_INSTANCE_ID = 7 };

typedef struct {
    VkAccelerationStructureKHR handle;
    GpuBuffer storage;
} GpuStructure;

typedef struct {
    GpuStructure bottom, top;
} GpuScene;

/* Each vertex is three floats. */
GpuScene gpu_scene_new(const Gpu *gpu, const void *vertices, size_t size);
void gpu_scene_free(const Gpu *gpu, const GpuScene *scene);

#endif

/* What one entry point uses, through all the functions that it calls. */
#ifndef HLSLC_SPIRV_REACH_H
#define HLSLC_SPIRV_REACH_H

#include "spirv/places.h"

typedef struct {
    const EntryPoint *entry;
    Id id;
    Features features;
    bool writes_depth, writes_stencil;
    VEC(Place *) variables;     /* Those that OpEntryPoint lists. */
    const Global *group_shared; /* One that it uses, or null. */
} Reach;

/* modes.c */
void spirv_write_modes(Emitter *emitter, const Reach *reach, const Usage *usage);

/* stage_checks.c */
void spirv_check_stage(Emitter *emitter, const Reach *reach);

static inline bool entry_can_group_derivatives(const EntryPoint *entry)
{
    return entry->model == SpvExecutionModelGLCompute || entry->model == SpvExecutionModelMeshEXT ||
           entry->model == SpvExecutionModelTaskEXT;
}

#endif

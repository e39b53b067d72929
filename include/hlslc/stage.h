/* Shader stages, which the options and the reflection share. */
#ifndef HLSLC_STAGE_H
#define HLSLC_STAGE_H

typedef enum hlslc_stage {
    HLSLC_STAGE_NONE, /* The source names it, in `#pragma shader_stage(...)`. */
    HLSLC_STAGE_VERTEX,
    HLSLC_STAGE_HULL,
    HLSLC_STAGE_DOMAIN,
    HLSLC_STAGE_GEOMETRY,
    HLSLC_STAGE_PIXEL,
    HLSLC_STAGE_COMPUTE,
    HLSLC_STAGE_AMPLIFICATION,
    HLSLC_STAGE_MESH,
    HLSLC_STAGE_RAY_GENERATION,
    HLSLC_STAGE_INTERSECTION,
    HLSLC_STAGE_ANY_HIT,
    HLSLC_STAGE_CLOSEST_HIT,
    HLSLC_STAGE_MISS,
    HLSLC_STAGE_CALLABLE,
    HLSLC_STAGE_LIBRARY /* Each function marked [shader("...")] is an entry point. */
} hlslc_stage;

#endif

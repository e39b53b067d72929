/* Everything that a user can ask of one compilation, whichever command line it came from. */
#ifndef HLSLC_BASE_OPTIONS_H
#define HLSLC_BASE_OPTIONS_H

#include "base/dialect.h"
#include "base/vec.h"

#include <string.h>

typedef enum {
    STAGE_NONE,
    STAGE_VERTEX,
    STAGE_HULL,
    STAGE_DOMAIN,
    STAGE_GEOMETRY,
    STAGE_PIXEL,
    STAGE_COMPUTE,
    STAGE_AMPLIFICATION,
    STAGE_MESH,
    STAGE_RAY_GENERATION,
    STAGE_INTERSECTION,
    STAGE_ANY_HIT,
    STAGE_CLOSEST_HIT,
    STAGE_MISS,
    STAGE_CALLABLE,
    STAGE_LIBRARY, /* Each function marked [shader("...")] is an entry point. */
    STAGE_COUNT
} Stage;

typedef enum { PACKING_DEFAULT, PACKING_DX, PACKING_GL, PACKING_SCALAR } Packing;

/* DXC shifts by register letter (B, S, T, U); glslang by kind of resource (all of them). */
typedef enum {
    SHIFT_B, /* glslang: UBO, cbuffer. */
    SHIFT_S, /* glslang: sampler. */
    SHIFT_T, /* glslang: texture. */
    SHIFT_U, /* glslang: UAV. */
    SHIFT_IMAGE,
    SHIFT_SSBO,
    SHIFT_COMBINED_SAMPLER,
    SHIFT_ACCELERATION_STRUCTURE,
    SHIFT_CLASS_COUNT
} ShiftClass;

enum { ALL_SPACES = -1 };

typedef struct {
    ShiftClass shift_class;
    int32_t space; /* Or ALL_SPACES. */
    int32_t amount;
} BindingShift;

typedef struct {
    bool given;
    uint32_t set, binding;
} BindingSlot;

/* -fvk-bind-register, and glslang's --resource-set-binding triples, which have no space. */
typedef struct {
    char letter;
    uint32_t number;
    int32_t space; /* Or ALL_SPACES. */
    BindingSlot slot;
} RegisterBinding;

typedef struct {
    const char *name;
    char letter; /* 0 without a `register`. */
    uint32_t number, space;
    uint32_t descriptor_type; /* VkDescriptorType */
    uint32_t count;           /* 0 if unbounded. */
} BindingRequest;

/* Has the last word on each binding: `slot` arrives as the other options have decided it. */
typedef struct {
    void (*choose)(void *user, const BindingRequest *request, BindingSlot *slot);
    void *user;
} BindingCallback;

typedef struct {
    const char *name;  /* With its parameter list, if it has one. */
    const char *value; /* Null undefines. */
} MacroOption;

typedef enum {
    DEBUG_FILE = 1 << 0,
    DEBUG_SOURCE = 1 << 1,
    DEBUG_LINE = 1 << 2,
    DEBUG_TOOL = 1 << 3,
    DEBUG_RICH = 1 << 4,                      /* OpenCL.DebugInfo.100 */
    DEBUG_VULKAN = 1 << 5,                    /* NonSemantic.Shader.DebugInfo.100 */
    DEBUG_SCOPES = DEBUG_RICH | DEBUG_VULKAN, /* Either has scopes and variables. */
} DebugFlags;

typedef enum { DENORM_ANY, DENORM_PRESERVE, DENORM_FLUSH } DenormMode;

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef struct {
    Dialect dialect;

    /* The target. */
    Stage stage;
    uint32_t shader_model;   /* 68 for 6.8. */
    uint32_t vulkan_version; /* 12 for 1.2; 0 for a universal environment. */
    uint32_t spirv_version;
    const char *entry_point;        /* The function in the source. */
    const char *output_entry_point; /* Its name in the module; null for the same. */
    Strings extensions;             /* -fspv-extension; empty allows the default set. */

    /* Preprocessing. */
    VEC(MacroOption) macros;
    Strings include_folders;
    const char *preamble;
    Strings warning_switches; /* What follows each -W, in order. */
    bool warnings_are_errors, no_warnings;
    bool ignore_line_directives, legacy_macro_expansion;

    /* The language. */
    uint32_t hlsl_version; /* 2016 to 2021; 2029 for 202x. */
    bool enable_16bit_types, row_major, dx9_compatible;

    /* The interface. */
    Packing packing;
    VEC(BindingShift) shifts;
    VEC(RegisterBinding) register_bindings;
    BindingSlot globals_slot, resource_heap_slot, sampler_heap_slot, counter_heap_slot;
    BindingCallback bind;
    uint32_t default_set; /* -auto-binding-space; --resource-set-binding with one value. */
    bool descriptor_heap; /* SPV_EXT_descriptor_heap. */
    bool auto_shift_bindings, auto_map_bindings, auto_map_locations, keep_uncalled;
    bool hlsl_iomap, hlsl_offsets, auto_sampled_textures, bindings_per_resource_type;
    bool flatten_resource_arrays; /* Also --flatten-uniform-arrays. */
    bool preserve_bindings, preserve_interface;
    bool alphabetical_stage_io, pack_signatures, invert_y, dx_position_w;
    bool nonzero_base_instance, nonzero_base_vertex;
    bool reflect_decorations; /* -fspv-reflect, -fhlsl_functionality1. */
    bool unknown_image_format, legacy_buffer_matrix_order;

    /* Code. */
    bool optimize;
    bool ieee_strict, finite_math, nan_clamp, vulkan_memory_model, maximal_reconvergence;
    bool strip_names; /* No OpName, OpMemberName or OpSource. */
    DenormMode denorm;
    uint32_t max_id;
    uint32_t debug;           /* DebugFlags. */
    const char *command_line; /* For DEBUG_TOOL. */
} Options;

/* Whether -fspv-extension names `name` itself. */
static inline bool options_list_extension(const Options *options, const char *name)
{
    VEC_EACH (i, options->extensions)
        if (strcmp(options->extensions.items[i], name) == 0)
            return true;
    return false;
}

/* Also by its group, or because none is named. */
static inline bool options_allow_extension(const Options *options, const char *name)
{
    static const char khronos[] = "SPV_KHR_";
    return !options->extensions.count || options_list_extension(options, name) ||
           (options_list_extension(options, "KHR") &&
            strncmp(name, khronos, sizeof khronos - 1) == 0);
}

#endif

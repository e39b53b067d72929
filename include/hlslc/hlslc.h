/* hlslc: HLSL to Vulkan SPIR-V.
 *
 *     hlslc_options *options = hlslc_options_create(HLSLC_DIALECT_DXC, NULL);
 *     hlslc_options_set(options, HLSLC_OPTION_STAGE, HLSLC_STAGE_PIXEL);
 *     hlslc_result *result = hlslc_compile(options, "blur.hlsl", NULL, 0);
 *     fputs(hlslc_result_text(result, HLSLC_TEXT_MESSAGES), stderr);
 *     size_t count;
 *     const uint32_t *words = hlslc_result_words(result, &count);
 *     ...
 *     hlslc_result_destroy(result);
 *     hlslc_options_destroy(options);
 *
 * Errors. Only the result needs checking. A setter that is given a bad value, or runs out of
 * memory, makes the compilations with those options fail. A function that returns a handle returns
 * null if memory runs out, and every function accepts a null handle.
 *
 * Threads. There is no global state. Any number of threads may compile with the same options and
 * the same cache, or read one result. A compilation needs 256 KB of stack.
 *
 * Compatibility. Enumerations and the structs that the library hands out grow only at their ends.
 * Text is UTF-8, and is copied when it is passed in. */
#ifndef HLSLC_H
#define HLSLC_H

#include "reflection.h"
#include "stage.h"

#include <stddef.h>
#include <stdint.h>

#define HLSLC_VERSION_MAJOR 0
#define HLSLC_VERSION_MINOR 1
#define HLSLC_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(_WIN32)
#define HLSLC_API __attribute__((visibility("default")))
#else
#define HLSLC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is linked, as "MAJOR.MINOR.PATCH". */
HLSLC_API const char *hlslc_version(void);

/* Wherever a null allocator is given, the C library's is used. */
typedef struct hlslc_allocator {
    void *(*allocate)(void *user, size_t size); /* Aligned like malloc's. May return null. */
    void (*release)(void *user, void *memory);
    void *user;
} hlslc_allocator;

/* ---- Options ---- */

typedef struct hlslc_options hlslc_options;

/* Whose language rules, names, bindings, locations and layouts to follow. */
typedef enum hlslc_dialect { HLSLC_DIALECT_DXC, HLSLC_DIALECT_GLSLANG } hlslc_dialect;

typedef enum hlslc_phase {
    HLSLC_PHASE_PREPROCESS,
    HLSLC_PHASE_CHECK, /* Syntax and types. It needs no entry point. */
    HLSLC_PHASE_LINK,  /* Bindings, locations and layouts. */
    HLSLC_PHASE_LOWER,
    HLSLC_PHASE_OPTIMIZE,
    HLSLC_PHASE_EMIT
} hlslc_phase;

typedef enum hlslc_packing {
    HLSLC_PACKING_DEFAULT, /* The dialect's. */
    HLSLC_PACKING_DX,
    HLSLC_PACKING_GL, /* std140 and std430. */
    HLSLC_PACKING_SCALAR
} hlslc_packing;

typedef enum hlslc_denorm {
    HLSLC_DENORM_ANY,
    HLSLC_DENORM_PRESERVE,
    HLSLC_DENORM_FLUSH
} hlslc_denorm;

typedef enum hlslc_debug {
    HLSLC_DEBUG_FILE = 1 << 0,
    HLSLC_DEBUG_SOURCE = 1 << 1,
    HLSLC_DEBUG_LINE = 1 << 2,
    HLSLC_DEBUG_TOOL = 1 << 3,
    HLSLC_DEBUG_RICH = 1 << 4,  /* Functions, scopes and variables: OpenCL.DebugInfo.100. */
    HLSLC_DEBUG_VULKAN = 1 << 5 /* With RICH: as NonSemantic.Shader.DebugInfo.100 instead. */
} hlslc_debug;

/* Variants of HLSLC_TEXT_GLSLANG_REFLECTION, named as glslang's --reflect-* options are. */
typedef enum hlslc_query {
    HLSLC_QUERY_STRICT_ARRAY_SUFFIX = 1 << 0,
    HLSLC_QUERY_BASIC_ARRAY_SUFFIX = 1 << 1,
    HLSLC_QUERY_INTERMEDIATE_IO = 1 << 2,
    HLSLC_QUERY_SEPARATE_BUFFERS = 1 << 3,
    HLSLC_QUERY_ALL_BLOCK_VARIABLES = 1 << 4,
    HLSLC_QUERY_ALL_IO_VARIABLES = 1 << 5,
    HLSLC_QUERY_SHARED_STD140_UBO = 1 << 6,
    HLSLC_QUERY_SHARED_STD140_SSBO = 1 << 7
} hlslc_query;

/* Options that take a number. Each is a switch, 0 or 1, and starts as 0, unless it says more. */
typedef enum hlslc_option {
    HLSLC_OPTION_STAGE,          /* hlslc_stage */
    HLSLC_OPTION_SHADER_MODEL,   /* 68 for 6.8. Default 60. */
    HLSLC_OPTION_VULKAN_VERSION, /* 10 to 14, or 0 for no particular client. Default 10. */
    HLSLC_OPTION_SPIRV_VERSION,  /* 10 to 16, or 0 for the newest that the Vulkan version has. */
    HLSLC_OPTION_HLSL_VERSION,   /* 2016, 2017, 2018, 2021, or 2029 for 202x. Default 2021. */
    HLSLC_OPTION_LAST_PHASE,     /* The hlslc_phase to stop after. Default HLSLC_PHASE_EMIT. */
    HLSLC_OPTION_OPTIMIZE,       /* Default 1. */
    HLSLC_OPTION_DEBUG,          /* hlslc_debug flags */
    HLSLC_OPTION_STRIP_NAMES,    /* Leave names out of the module. Reflection keeps them. */
    HLSLC_OPTION_REFLECTION,     /* Make what hlslc_result_reflection gives. */
    HLSLC_OPTION_QUERY,          /* hlslc_query flags */
    HLSLC_OPTION_MAX_ID,         /* The largest id that the module may use. Default 0x3FFFFF. */

    HLSLC_OPTION_WARNINGS_ARE_ERRORS,
    HLSLC_OPTION_NO_WARNINGS,
    HLSLC_OPTION_COLOR, /* A terminal's colours in HLSLC_TEXT_MESSAGES. */
    HLSLC_OPTION_IGNORE_LINE_DIRECTIVES,
    HLSLC_OPTION_LEGACY_MACRO_EXPANSION, /* Expand the operands of ## first, as FXC does. */

    HLSLC_OPTION_16BIT_TYPES,
    HLSLC_OPTION_ROW_MAJOR,      /* The default order of matrices in memory. */
    HLSLC_OPTION_DX9_COMPATIBLE, /* Direct3D 9's samplers and semantics. */
    HLSLC_OPTION_IEEE_STRICT,
    HLSLC_OPTION_FINITE_MATH, /* Assume that no value is infinite or NaN. */
    HLSLC_OPTION_NAN_CLAMP,   /* min, max and clamp prefer the operand that is not NaN. */
    HLSLC_OPTION_DENORM,      /* hlslc_denorm */
    HLSLC_OPTION_VULKAN_MEMORY_MODEL,
    HLSLC_OPTION_MAXIMAL_RECONVERGENCE,

    HLSLC_OPTION_PACKING,                    /* hlslc_packing */
    HLSLC_OPTION_HLSL_OFFSETS,               /* glslang: always on for HLSL, as there. */
    HLSLC_OPTION_LEGACY_BUFFER_MATRIX_ORDER, /* Matrices in raw buffers are row-major. */
    HLSLC_OPTION_DEFAULT_SET,                /* The set of a resource that names no space. */
    HLSLC_OPTION_AUTO_SHIFT_BINDINGS,        /* DXC: shift resources that have no register. */
    HLSLC_OPTION_AUTO_MAP_BINDINGS,          /* glslang: bind resources that have no register. */
    HLSLC_OPTION_HLSL_IOMAP,                 /* glslang: shift by register letter. */
    HLSLC_OPTION_BINDINGS_PER_RESOURCE_TYPE, /* glslang: number each kind of resource apart. */
    HLSLC_OPTION_AUTO_SAMPLED_TEXTURES,      /* Combine textures with samplers. */
    HLSLC_OPTION_FLATTEN_RESOURCE_ARRAYS,    /* A binding for each element. */
    HLSLC_OPTION_UNKNOWN_IMAGE_FORMAT,       /* Infer no format for storage images. */
    HLSLC_OPTION_DESCRIPTOR_HEAP,            /* Reach the heaps through SPV_EXT_descriptor_heap. */
    HLSLC_OPTION_PRESERVE_BINDINGS,          /* Keep unused resources. */
    HLSLC_OPTION_PRESERVE_INTERFACE,         /* Keep unused inputs and outputs. */
    HLSLC_OPTION_KEEP_UNCALLED,              /* glslang: keep functions that nothing calls. */
    HLSLC_OPTION_AUTO_MAP_LOCATIONS,         /* glslang: always on for HLSL, as there. */
    HLSLC_OPTION_ALPHABETICAL_STAGE_IO,      /* Assign locations in order of semantic. */
    HLSLC_OPTION_PACK_SIGNATURES,            /* Let inputs and outputs share locations. */
    HLSLC_OPTION_INVERT_Y,                   /* Negate SV_Position.y on output. */
    HLSLC_OPTION_DX_POSITION_W,              /* Take the reciprocal of SV_Position.w on input. */
    HLSLC_OPTION_NONZERO_BASE_INSTANCE,      /* Subtract the base from SV_InstanceID. */
    HLSLC_OPTION_NONZERO_BASE_VERTEX,        /* Subtract the base from SV_VertexID. */
    HLSLC_OPTION_REFLECT_DECORATIONS         /* Put semantics and HLSL types in the module. */
} hlslc_option;

/* Options that take text. */
typedef enum hlslc_text_option {
    HLSLC_OPTION_ENTRY_POINT,        /* The function to compile. Default "main". */
    HLSLC_OPTION_OUTPUT_ENTRY_POINT, /* Its name in the module, if that is to differ. */
    HLSLC_OPTION_COMMAND_LINE,       /* What HLSLC_DEBUG_TOOL records. */
    /* Each use of the following adds to a list. */
    HLSLC_OPTION_INCLUDE_FOLDER,
    HLSLC_OPTION_PREAMBLE, /* A line that is read before the source. */
    HLSLC_OPTION_WARNING,  /* "NAME", "no-NAME", "error=NAME" or "no-error=NAME". */
    HLSLC_OPTION_EXTENSION /* A SPIR-V extension to allow, or "KHR". With none, all are. */
} hlslc_text_option;

/* The allocator also serves compilations with these options, and their results. */
HLSLC_API hlslc_options *hlslc_options_create(hlslc_dialect dialect,
                                              const hlslc_allocator *allocator);
HLSLC_API hlslc_options *hlslc_options_copy(const hlslc_options *options);
HLSLC_API void hlslc_options_destroy(hlslc_options *options);

/* Gives compilations and their results another allocator, such as a thread's scratch memory. Null
 * returns to the options' own. */
HLSLC_API void hlslc_options_set_result_allocator(hlslc_options *options,
                                                  const hlslc_allocator *allocator);

HLSLC_API void hlslc_options_set(hlslc_options *options, hlslc_option option, uint32_t value);
HLSLC_API void hlslc_options_set_text(hlslc_options *options, hlslc_text_option option,
                                      const char *text);
/* `name` may have a parameter list. A null `value` undefines it. */
HLSLC_API void hlslc_options_define(hlslc_options *options, const char *name, const char *value);

/* ---- Bindings ---- */

enum { HLSLC_ALL_SPACES = -1 };

/* DXC's dialect shifts by register letter: the first four. glslang's, by kind of resource. */
typedef enum hlslc_shift {
    HLSLC_SHIFT_B, /* Constant buffers. */
    HLSLC_SHIFT_S, /* Samplers. */
    HLSLC_SHIFT_T, /* Textures. */
    HLSLC_SHIFT_U, /* Unordered access views. */
    HLSLC_SHIFT_IMAGE,
    HLSLC_SHIFT_STORAGE_BUFFER,
    HLSLC_SHIFT_COMBINED_SAMPLER,
    HLSLC_SHIFT_ACCELERATION_STRUCTURE
} hlslc_shift;

/* Resources that the source does not declare. */
typedef enum hlslc_implicit_resource {
    HLSLC_GLOBALS, /* The block of loose uniforms. */
    HLSLC_RESOURCE_HEAP,
    HLSLC_SAMPLER_HEAP,
    HLSLC_COUNTER_HEAP
} hlslc_implicit_resource;

typedef struct hlslc_binding {
    const char *name;
    char register_letter; /* 'b', 's', 't' or 'u'; 0 if the source gives no register. */
    uint32_t register_number, register_space;
    uint32_t descriptor_type; /* VkDescriptorType */
    uint32_t count;           /* 0 for an unbounded array. */
    uint32_t set, binding;    /* As the other options have decided. The callback may change them. */
} hlslc_binding;

typedef void hlslc_binding_callback(void *user, hlslc_binding *binding);

/* Adds `amount` to the bindings of one class in `space`, which may be HLSLC_ALL_SPACES. */
HLSLC_API void hlslc_options_shift(hlslc_options *options, hlslc_shift shift, int32_t space,
                                   int32_t amount);
/* Binds what is declared with `register(<letter><number>, space<space>)`. */
HLSLC_API void hlslc_options_bind_register(hlslc_options *options, char letter, uint32_t number,
                                           int32_t space, uint32_t set, uint32_t binding);
HLSLC_API void hlslc_options_bind_implicit(hlslc_options *options, hlslc_implicit_resource resource,
                                           uint32_t set, uint32_t binding);
/* Called once for each resource, on the compiling thread. */
HLSLC_API void hlslc_options_set_binding_callback(hlslc_options *options,
                                                  hlslc_binding_callback *callback, void *user);

/* ---- Files ---- */

typedef enum hlslc_file_status {
    HLSLC_FILE_FOUND,
    HLSLC_FILE_ABSENT,    /* The search goes on. */
    HLSLC_FILE_UNREADABLE /* The compilation fails. */
} hlslc_file_status;

/* Asked for each place where an #include may be: beside the including file, then in the include
 * folders. The bytes must last until that compilation next calls it, or ends. */
typedef hlslc_file_status hlslc_include_callback(void *user, const char *path, const char **bytes,
                                                 size_t *size);

/* With a callback, the library never touches the disk. */
HLSLC_API void hlslc_options_set_include_callback(hlslc_options *options,
                                                  hlslc_include_callback *callback, void *user);

/* Keeps the files that compilations read, by path, so that each is read once, and precompiles a
 * header that many begin with. It does not notice that a file has changed: clear it then. */
typedef struct hlslc_cache hlslc_cache;

HLSLC_API hlslc_cache *hlslc_cache_create(const hlslc_allocator *allocator);
/* Only after the results that were made with it are destroyed. */
HLSLC_API void hlslc_cache_destroy(hlslc_cache *cache);
/* Forgets every file. The same condition holds. */
HLSLC_API void hlslc_cache_clear(hlslc_cache *cache);
/* The options refer to the cache, and do not own it. Null for none. */
HLSLC_API void hlslc_options_set_cache(hlslc_options *options, hlslc_cache *cache);

/* ---- Compiling ---- */

typedef struct hlslc_result hlslc_result;

typedef enum hlslc_status { HLSLC_SUCCESS, HLSLC_FAILURE, HLSLC_OUT_OF_MEMORY } hlslc_status;

/* What a compilation can give as text. All but the first must be requested. Each is there if its
 * phase succeeded, whatever became of the later ones. */
typedef enum hlslc_text {
    HLSLC_TEXT_MESSAGES,      /* The diagnostics, with source lines and carets. */
    HLSLC_TEXT_MESSAGES_JSON, /* The diagnostics as an array of objects. */
    HLSLC_TEXT_PREPROCESSED,
    HLSLC_TEXT_TREE, /* The typed tree, before and after linking, in glslang's notation. */
    HLSLC_TEXT_LOWERED_IR,
    HLSLC_TEXT_OPTIMIZED_IR,
    HLSLC_TEXT_ASSEMBLY,        /* Standard SPIR-V assembly. */
    HLSLC_TEXT_GLSLANG_LISTING, /* The module in glslang's notation. */
    HLSLC_TEXT_REFLECTION_JSON,
    HLSLC_TEXT_GLSLANG_REFLECTION, /* What glslang's -q prints. */
    HLSLC_TEXT_TIMES               /* How long each phase took. */
} hlslc_text;

typedef enum hlslc_severity { HLSLC_NOTE, HLSLC_WARNING, HLSLC_ERROR } hlslc_severity;

typedef struct hlslc_diagnostic {
    hlslc_severity severity; /* A note belongs to the warning or error before it. */
    const char *message;
    const char *warning;   /* The name that switches it off; null unless it began as a warning. */
    const char *path;      /* Null if it has no place in the source. */
    uint32_t line, column; /* From 1. Columns count bytes. */
} hlslc_diagnostic;

HLSLC_API void hlslc_options_request(hlslc_options *options, hlslc_text text);

/* Compiles the `size` bytes at `source` as the file `path`. With a null `source`, reads `path` as
 * it reads included files. The result depends on neither the source nor the options staying. */
HLSLC_API hlslc_result *hlslc_compile(const hlslc_options *options, const char *path,
                                      const char *source, size_t size);

/* Whatever the following functions return lasts until this is called. */
HLSLC_API void hlslc_result_destroy(hlslc_result *result);

HLSLC_API hlslc_status hlslc_result_status(const hlslc_result *result);
/* The last phase that ran: after a failure, the one that failed. */
HLSLC_API hlslc_phase hlslc_result_phase(const hlslc_result *result);
/* The stage that the options or the source named. */
HLSLC_API hlslc_stage hlslc_result_stage(const hlslc_result *result);
/* The module; or null, with a `count` of 0. */
HLSLC_API const uint32_t *hlslc_result_words(const hlslc_result *result, size_t *count);
/* Never null: text that was not made is empty. */
HLSLC_API const char *hlslc_result_text(const hlslc_result *result, hlslc_text text);
/* Null unless the compilation succeeded, with HLSLC_OPTION_REFLECTION or its JSON requested. */
HLSLC_API const hlslc_reflection *hlslc_result_reflection(const hlslc_result *result);
/* Null past the last one. */
HLSLC_API const hlslc_diagnostic *hlslc_result_diagnostic(const hlslc_result *result, size_t index);
/* The path of each file that was read, the main one first, also after a failure. Null past the
 * last one. */
HLSLC_API const char *hlslc_result_dependency(const hlslc_result *result, size_t index);

/* Checks shaders, each compiled with reflection, as the stages of one pipeline. The new result has
 * diagnostics for inputs and outputs that disagree and for bindings that clash, and no module.
 * `options` say how warnings are treated and which texts of the messages to make. */
HLSLC_API hlslc_result *hlslc_check_pipeline(const hlslc_options *options,
                                             const hlslc_result *const *shaders, size_t count);

#ifdef __cplusplus
}
#endif

#endif

/* Reflection: the interface as the public structs, their text forms, and checks between shaders. */
#ifndef HLSLC_REFLECT_REFLECT_H
#define HLSLC_REFLECT_REFLECT_H

#include "base/text.h"
#include "hlslc/reflection.h"
#include "ir/ir.h"

/* glslang's --reflect-* options. */
typedef enum {
    QUERY_STRICT_ARRAY_SUFFIX = 1 << 0,
    QUERY_BASIC_ARRAY_SUFFIX = 1 << 1,
    QUERY_INTERMEDIATE_IO = 1 << 2,
    QUERY_SEPARATE_BUFFERS = 1 << 3,
    QUERY_ALL_BLOCK_VARIABLES = 1 << 4,
    QUERY_ALL_IO_VARIABLES = 1 << 5,
    QUERY_UNUSED_UNIFORM_BLOCKS = 1 << 6,
    QUERY_UNUSED_STORAGE_BLOCKS = 1 << 7,
} QueryFlags;

/* Of an optimised module. The result lives in the compilation's arena. */
const hlslc_reflection *reflect(const IrModule *module);
void reflection_write_json(Text *text, const hlslc_reflection *reflection);

/* What `glslang -q` prints. It lists members by their use in the tree, so it needs no module. */
RARELY_CALLED void reflection_write_glslang(Text *text, const Interface *interface,
                                            QueryFlags flags);

/* Reports how the shaders of one pipeline disagree. They may come in any order. */
void pipeline_check(Compilation *compilation, const hlslc_reflection *const *shaders,
                    const char *const *paths, size_t count);

/* As "pixel" and "uniform_buffer". */
const char *reflection_stage_name(hlslc_stage stage);
const char *reflection_descriptor_name(hlslc_descriptor_type type);

#endif

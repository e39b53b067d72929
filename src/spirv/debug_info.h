/* What the parts that write debug information share.
 *
 * Two instruction sets describe the source: NonSemantic.Shader.DebugInfo.100 and the older
 * OpenCL.DebugInfo.100. They differ mostly in that the first has constants for all its numbers. */
#ifndef HLSLC_SPIRV_DEBUG_INFO_H
#define HLSLC_SPIRV_DEBUG_INFO_H

#include "spirv/debug.h"

/* A position as the instructions take it. */
typedef struct {
    Id file;   /* An OpString. */
    Id source; /* A DebugSource, if there is a set. */
    uint32_t line, column;
} DebugPosition;

typedef struct DebugInfo {
    Id set; /* 0 if there are only lines. */
    bool is_non_semantic, has_lines, has_text;
    Id void_type, unit;
    Map files;  /* By the address of their path. */
    Map types;  /* By Type. */
    Map scopes; /* By Function, IrScope or Variable. */
    Map calls;  /* DebugInlinedAt, by IrScope. */

    /* What is in force in the current block. */
    SourceLoc loc;
    DebugPosition position;
    Id scope, inlined_at;
    bool has_begun; /* Past the function's variables. */
} DebugInfo;

/* debug_sources.c */
DebugPosition debug_position(Emitter *emitter, SourceLoc loc);
Id debug_string(Emitter *emitter, const char *text);
/* A number as the set takes it. */
uint32_t debug_number(Emitter *emitter, uint32_t value);
/* Pushes the set and `op`, and gives the stack's height before them. */
uint32_t debug_begin(Emitter *emitter, SpvDebugOp op);
/* Pushes source, line and column. */
void debug_push_position(Emitter *emitter, SourceLoc loc);
/* Declares the instruction that was begun, unless an equal one exists. */
Id debug_declare(Emitter *emitter, uint32_t base);

/* debug_types.c */
Id debug_type(Emitter *emitter, const Type *type);
Id debug_function_type(Emitter *emitter, const Function *function);

enum {
    DEBUG_FLAG_PUBLIC = 3,
    DEBUG_FLAG_LOCAL = 4,
    DEBUG_FLAG_DEFINITION = 8,
    DEBUG_FLAG_ARTIFICIAL = 32,
};

#endif

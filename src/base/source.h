/* Source files, and positions in them. */
#ifndef HLSLC_BASE_SOURCE_H
#define HLSLC_BASE_SOURCE_H

#include "base/vec.h"

/* A byte of some inclusion of a file, or a token of some macro expansion. 0 is nowhere. */
typedef uint32_t SourceLoc;

typedef struct SourceFile {
    const char *path;
    const char *text; /* UTF-8, zero-terminated. */
    uint32_t size;
} SourceFile;

typedef struct {
    const SourceFile *file; /* Null for nowhere. */
    const char *path;       /* As `#line` has it, like `line`. */
    uint32_t line, column;  /* From 1. */
} SourcePosition;

typedef struct {
    Arena *arena;
    VEC(SourceFile *) files; /* Each file once, the main one first. */
} Sources;

/* A position inside a macro resolves to the place where the outermost macro was used. */
SourcePosition sources_resolve(Sources *sources, SourceLoc loc);

#endif

/* Source files, and positions in them.
 *
 * Locations count the bytes of source in the order that the preprocessor meets them, so two that
 * are not inside macros compare as their places in the translation unit do. Each macro expansion
 * takes a range in the upper half, which mirrors the bytes of the macro's definition. */
#ifndef HLSLC_BASE_SOURCE_H
#define HLSLC_BASE_SOURCE_H

#include "base/vec.h"

/* A byte of some inclusion of a file, or a token of some macro expansion. 0 is nowhere. */
typedef uint32_t SourceLoc;

#define FIRST_MACRO_LOC 0x80000000U

typedef struct SourceFile {
    const char *path;
    const char *text; /* UTF-8, zero-terminated. */
    uint32_t size;
    Words line_starts; /* Empty until a position in the file is resolved. */
} SourceFile;

typedef struct {
    const SourceFile *file; /* Null for nowhere. */
    const char *path;       /* As `#line` has it, like `line`. */
    uint32_t line, column;  /* From 1. */
    uint32_t file_line;     /* Whatever `#line` says. */
    uint32_t offset;        /* In the file's text. */
    SourceLoc included_at;  /* Nowhere for the main file. */
} SourcePosition;

/* A stretch of a file that no #include or #line interrupts. */
typedef struct {
    SourceLoc first;
    uint32_t offset; /* Of `first` in the file. */
    SourceFile *file;
    const char *path;
    uint32_t line_shift; /* What #line adds to line numbers, modulo 2^32. */
    SourceLoc included_at;
} SourceSpan;

typedef struct {
    SourceLoc first;
    SourceLoc definition; /* The macro's name in its #define, which `first` mirrors. */
    SourceLoc use;
} MacroUse;

typedef struct {
    Arena *arena;
    VEC(SourceFile *) files; /* Each file once, the main one first. */
    VEC(SourceSpan) spans;
    VEC(MacroUse) macro_uses;
} Sources;

/* A position inside a macro resolves to the place where the outermost macro was used. */
SourcePosition sources_resolve(Sources *sources, SourceLoc loc);
/* That place as a location. */
SourceLoc sources_outermost(const Sources *sources, SourceLoc loc);
/* The expansion that `loc` is in, or null if it is not in one. */
const MacroUse *sources_macro_use(const Sources *sources, SourceLoc loc);

#endif

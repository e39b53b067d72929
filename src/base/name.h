/* Interned identifiers. Two are equal if their pointers are, and what an identifier currently
 * means hangs on its Name, so no later stage hashes text. */
#ifndef HLSLC_BASE_NAME_H
#define HLSLC_BASE_NAME_H

#include "base/map.h"

typedef struct Name {
    struct Macro *macro;   /* The preprocessor's. */
    struct Symbol *symbol; /* The checker's: the innermost declaration. */
    uint32_t length;
    uint16_t word;      /* The parser's: 0 until it has looked the name up among the keywords. */
    uint16_t intrinsic; /* The checker's: 0 until it has looked it up among the intrinsics. */
    char text[];        /* Zero-terminated. */
} Name;

typedef struct {
    Arena *arena;
    Map table;
} Names;

Name *names_intern(Names *names, const char *text, size_t length);
Name *names_intern_string(Names *names, const char *text);

#endif

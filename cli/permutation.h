/* One choice of values for the macros that a batch's line gives as `NAME={a,b,c}`. */
#ifndef HLSLC_CLI_PERMUTATION_H
#define HLSLC_CLI_PERMUTATION_H

#include "memory.h"

enum { MAX_PERMUTATIONS = 65536 };

typedef struct {
    const char *name, *value;
    bool varies;
} Definition;

/* A line is parsed once for each `index`. The first parse finds `count`. */
typedef struct {
    size_t index;
    size_t count; /* Starts as 1, and stops growing once it is past MAX_PERMUTATIONS. */
    ARRAY(Definition) definitions;
} Permutation;

/* Takes `NAME=VALUE`, and gives it back with one item in place of a list. */
const char *permutation_choose(Permutation *permutation, Pool *pool, const char *definition);
/* Replaces each `{NAME}` with its macro's value. Null if one names no macro. */
const char *permutation_fill(const Permutation *permutation, Pool *pool, const char *path);
/* " with A=1 B=2", or "" if nothing varies. */
const char *permutation_describe(const Permutation *permutation, Pool *pool);

#endif

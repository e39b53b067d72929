/* What the files of the expression checker share among themselves. */
#ifndef HLSLC_SEMA_TYPING_H
#define HLSLC_SEMA_TYPING_H

#include "sema/sema.h"

typedef struct TypingRules {
    /* `-HV` decides short-circuiting, literal types and conversions between structs. Without it,
     * nothing short-circuits, and literals are plain ints and floats. */
    bool follows_version;
    bool wraps_integer_literals; /* Any that has 32 bits is an int, even if that is negative. */
    /* Lists may be short, and are padded with zeros. Constructors splat, truncate, extend
     * matrices, and make structs and arrays. */
    bool loose_initializers;
    bool compares_aggregates;
    /* A min16float constant has a half's precision, unless that would make it zero or infinite. */
    bool rounds_relaxed_constants;
    bool ranks_by_distance; /* Of scalar types, in overloads; otherwise by kind of conversion. */
} TypingRules;

static inline bool sema_is_at_least(const Sema *sema, uint32_t hlsl_version)
{
    return sema->rules->follows_version && sema->compilation->options->hlsl_version >= hlsl_version;
}

const char *sema_type_name(Sema *sema, const Type *type);

/* convert.c */

/* How a value gets from one type to another. */
typedef enum {
    ROUTE_NONE,
    ROUTE_IDENTITY,
    ROUTE_COMPONENTS, /* These four are between types that have scalars. */
    ROUTE_SPLAT,
    ROUTE_TRUNCATE,
    ROUTE_RESHAPE,
    ROUTE_EXTEND, /* A matrix, over the identity matrix. */
    ROUTE_BASE,
    ROUTE_FLAT,
    ROUTE_FILL, /* One scalar to every component of a struct or array. */
    ROUTE_OBJECT,
    ROUTE_CONTENTS, /* To a ConstantBuffer's struct, and on from there. */
    ROUTE_WRAP,     /* An object to a struct that holds nothing else. */
    ROUTE_DISCARD,
} Route;

Route sema_route(Sema *sema, const Type *from, const Type *to, bool is_explicit);
/* The same shape with other components. `expr` has scalars. */
Expr *sema_convert_scalars(Sema *sema, Expr *expr, ScalarKind scalar);
/* An implicit conversion that does not warn of truncation. */
Expr *sema_convert_quietly(Sema *sema, Expr *expr, const Type *type);

/* flatten.c */

/* The types of a flattened value's components, each a scalar, an enum or an object. */
typedef struct {
    const Type *const *pattern; /* It repeats. */
    uint32_t period;
} Leaves;

Leaves sema_leaves(Sema *sema, const Type *type);

static inline const Type *leaves_at(Leaves leaves, uint32_t index)
{
    return leaves.pattern[index % leaves.period];
}

/* Whether the components of `from` can go to those of `to` from `offset` on, as far as both reach:
 * by any conversion, or else `exactly`. */
bool sema_leaves_convert(Sema *sema, const Type *from, const Type *to, uint32_t offset,
                         bool exactly);
/* Its components as the source counts them, with each bit-field as one. */
uint64_t sema_source_components(Sema *sema, const Type *type);

typedef VEC(Expr *) Exprs;

/* Adds an expression for each of the first `limit` components of `value`, as the source counts
 * them. False, with an error, if that would repeat a side effect. */
bool sema_scatter(Sema *sema, Expr *value, uint64_t limit, Exprs *components);
bool sema_require_repeatable(Sema *sema, const Expr *value);
/* The reverse: a value of `type` from `components`, which start again when they run out. */
Expr *sema_gather(Sema *sema, SourceLoc loc, const Type *type, const Exprs *components);

/* fold.c */

/* `scalars` become the constant's own. */
Expr *sema_computed_constant(Sema *sema, SourceLoc loc, const Type *type, Scalar *scalars);
/* A new node's value if its operands are constant and its result is defined; else the node. */
Expr *sema_fold(Sema *sema, Expr *expr);

/* initializer.c */

/* An EXPR_CONSTRUCT, or its value. */
Expr *sema_assemble(Sema *sema, SourceLoc loc, const Type *type, Expr **items, uint32_t count);

/* access.c */

/* For a write: a cast that only renames, regroups or shortens a place is itself a place. */
Expr *sema_cast_as_place(Expr *expr);

#endif

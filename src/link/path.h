/* Paths such as `lights[2].color`, as a walk meets them: each step, then the variable. */
#ifndef HLSLC_LINK_PATH_H
#define HLSLC_LINK_PATH_H

#include "ast/walk.h"

/* Outermost first, so the last one applies to the variable. */
typedef VEC(const Expr *) Path;

/* A member or an element. */
static inline bool expr_is_path_step(const Expr *expr)
{
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX;
}

/* The step to take first, or null. */
static inline const Expr *path_first(Path path)
{
    return path.count ? VEC_LAST(path) : NULL;
}

/* What is left after that. */
static inline Path path_rest(Path path)
{
    path.count -= path.count != 0;
    return path;
}

/* The field or element that `step` picks; UINT32_MAX if that is not constant, or for null. */
static inline uint32_t path_step_index(const Expr *step)
{
    if (step && step->kind == EXPR_MEMBER)
        return step->member.field;
    bool is_known =
        step && step->right->kind == EXPR_CONSTANT && step->right->scalars[0].u < UINT32_MAX;
    return is_known ? (uint32_t)step->right->scalars[0].u : UINT32_MAX;
}

static inline bool path_may_enter(Path path, uint32_t part)
{
    uint32_t chosen = path_step_index(path_first(path));
    return chosen == part || chosen == UINT32_MAX;
}

#endif

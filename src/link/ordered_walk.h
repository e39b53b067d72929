/* Visits expressions in the order that they are written, each before its operands. */
#ifndef HLSLC_LINK_ORDERED_WALK_H
#define HLSLC_LINK_ORDERED_WALK_H

#include "ast/walk.h"

typedef struct {
    Walk exprs;
    VEC(const Stmt *) lists;
    bool skips_dead_branches; /* Those of an `if` whose condition is constant. */
} OrderedWalk;

OrderedWalk ordered_walk(Arena *arena, bool skips_dead_branches);
/* `list` may be null. It comes before any statements that are still waiting. */
void ordered_walk_add(OrderedWalk *walk, const Stmt *list);
/* Null at the end. */
const Expr *ordered_walk_next(OrderedWalk *walk);

/* A member or an element. Its base comes right after it. */
static inline bool expr_is_path_step(const Expr *expr)
{
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX;
}

/* The field or element that `step` picks, or UINT32_MAX if that is not constant. */
uint32_t path_step_index(const Expr *step);
/* A call of Append, Consume, IncrementCounter or DecrementCounter on a buffer. */
bool expr_steps_counter(const Expr *expr);

#endif

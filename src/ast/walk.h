/* Visits every expression under some statements and expressions, each before its operands.
 * Statements come in source order, and each one's own expressions before those that it holds. It
 * takes no stack, however deep the tree is, and more may be added on the way. */
#ifndef HLSLC_AST_WALK_H
#define HLSLC_AST_WALK_H

#include "ast/tree.h"

/* Needs only its `arena` to start, and may be used again once it has ended. */
typedef struct {
    Arena *arena;
    bool skips_dead_branches; /* Those of an `if` whose condition is constant. */
    VEC(const Stmt *) lists;
    VEC(const Expr *) exprs;
} Walk;

/* Both accept null. What is added comes before any of its kind that are still waiting. */
void walk_add_statements(Walk *walk, const Stmt *list);
void walk_add_expr(Walk *walk, const Expr *expr);
/* Null at the end. */
const Expr *walk_next(Walk *walk);

#endif

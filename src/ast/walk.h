/* Visits every expression under some statements and expressions, in no particular order. It takes
 * no stack, however deep the tree is, and more may be added on the way. */
#ifndef HLSLC_AST_WALK_H
#define HLSLC_AST_WALK_H

#include "ast/tree.h"

/* Needs only its `arena` to start, and may be used again once it has ended. */
typedef struct {
    Arena *arena;
    VEC(const Stmt *) lists;
    VEC(const Expr *) exprs;
} Walk;

/* Both accept null. */
void walk_add_statements(Walk *walk, const Stmt *list);
void walk_add_expr(Walk *walk, const Expr *expr);
/* Null at the end. */
const Expr *walk_next(Walk *walk);

#endif

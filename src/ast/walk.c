/* The walk over a tree's expressions: two stacks of what is still to be visited. */
#include "ast/walk.h"

void walk_add_statements(Walk *walk, const Stmt *list)
{
    if (list)
        VEC_PUSH(walk->arena, walk->lists, list);
}

void walk_add_expr(Walk *walk, const Expr *expr)
{
    if (expr)
        VEC_PUSH(walk->arena, walk->exprs, expr);
}

static void open_statement(Walk *walk, const Stmt *stmt)
{
    walk_add_statements(walk, stmt->next);
    if (stmt->kind == STMT_IF && stmt->expr->kind == EXPR_CONSTANT && walk->skips_dead_branches) {
        walk_add_statements(walk, stmt->expr->scalars[0].u ? stmt->body : stmt->otherwise);
        return;
    }
    if (stmt_holds_others(stmt->kind)) {
        walk_add_statements(walk, stmt->kind == STMT_FOR ? stmt->body : stmt->otherwise);
        walk_add_statements(walk, stmt->kind == STMT_FOR ? stmt->start : stmt->body);
        walk_add_expr(walk, stmt->step);
    }
    walk_add_expr(walk, stmt->kind == STMT_DECLARATION ? stmt->variable->initializer : stmt->expr);
}

const Expr *walk_next(Walk *walk)
{
    while (!walk->exprs.count) {
        if (!walk->lists.count)
            return NULL;
        open_statement(walk, VEC_POP(walk->lists));
    }
    const Expr *expr = VEC_POP(walk->exprs);
    for (uint32_t i = expr_child_count(expr); i-- > 0;)
        walk_add_expr(walk, expr_child(expr, i));
    return expr;
}

/* The walk in source order, which automatic bindings and glslang's reflection depend on. */
#include "link/ordered_walk.h"

#include "sema/intrinsic_table.h"

OrderedWalk ordered_walk(Arena *arena, bool skips_dead_branches)
{
    return (OrderedWalk){.exprs = {.arena = arena}, .skips_dead_branches = skips_dead_branches};
}

void ordered_walk_add(OrderedWalk *walk, const Stmt *list)
{
    if (list)
        VEC_PUSH(walk->exprs.arena, walk->lists, list);
}

static void open_statement(OrderedWalk *walk, const Stmt *stmt)
{
    ordered_walk_add(walk, stmt->next);
    if (stmt->kind == STMT_IF && stmt->expr->kind == EXPR_CONSTANT && walk->skips_dead_branches) {
        ordered_walk_add(walk, stmt->expr->scalars[0].u ? stmt->body : stmt->otherwise);
        return;
    }
    if (stmt_holds_others(stmt->kind)) {
        ordered_walk_add(walk, stmt->kind == STMT_FOR ? stmt->body : stmt->otherwise);
        ordered_walk_add(walk, stmt->kind == STMT_FOR ? stmt->start : stmt->body);
        walk_add_expr(&walk->exprs, stmt->step);
    }
    walk_add_expr(&walk->exprs,
                  stmt->kind == STMT_DECLARATION ? stmt->variable->initializer : stmt->expr);
}

const Expr *ordered_walk_next(OrderedWalk *walk)
{
    const Expr *expr;
    while (!(expr = walk_next(&walk->exprs)) && walk->lists.count)
        open_statement(walk, VEC_POP(walk->lists));
    return expr;
}

uint32_t path_step_index(const Expr *step)
{
    if (step->kind == EXPR_MEMBER)
        return step->member.field;
    bool is_known = step->right->kind == EXPR_CONSTANT && step->right->scalars[0].u < UINT32_MAX;
    return is_known ? (uint32_t)step->right->scalars[0].u : UINT32_MAX;
}

bool expr_steps_counter(const Expr *expr)
{
    IntrinsicOwner owner = expr->kind == EXPR_INTRINSIC ? expr->call.intrinsic->owner : OWNER_NONE;
    return owner == OWNER_COUNTED || owner == OWNER_APPEND || owner == OWNER_CONSUME;
}

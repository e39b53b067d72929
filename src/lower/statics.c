/* Which statics an entry point initialises before its body runs.
 *
 * Headers declare many that a shader never uses. Only those are computed that reachable code names,
 * or whose initialisers may do more than give a value. A static with a constant value needs no
 * code: it is part of the declaration. */
#include "ast/walk.h"
#include "lower/core.h"

static bool is_computed_at_start(const Variable *variable)
{
    return variable && static_has_computed_value(variable) &&
           !(variable->qualifiers & QUALIFIER_IN_FUNCTION);
}

static bool may_have_effect(const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC)
        return expr->call.arguments.count &&
               expr->call.arguments.items[0]->type->kind == TYPE_OBJECT;
    return expr->kind == EXPR_CALL || expr_is_update(expr);
}

static bool initializer_may_have_effects(Walk *walk, const Variable *variable)
{
    bool found = false;
    walk_add_expr(walk, variable->initializer);
    for (const Expr *expr; (expr = walk_next(walk));)
        found |= may_have_effect(expr);
    return found;
}

static void reach_all(Walk *walk, Map *reached)
{
    for (const Expr *expr; (expr = walk_next(walk));) {
        if (expr->kind == EXPR_CALL && map_mark(walk->arena, reached, expr->call.function))
            walk_add_statements(walk, expr->call.function->body);
        else if (expr->kind == EXPR_VARIABLE && is_computed_at_start(expr->variable) &&
                 map_mark(walk->arena, reached, expr->variable))
            walk_add_expr(walk, expr->variable->initializer);
    }
}

void initialize_statics(Lowering *lowering, const Function *root, bool only_constants)
{
    const Tree *tree = lowering->interface->tree;
    Variables candidates = {0};
    VEC_EACH (i, tree->declarations) {
        Variable *variable = tree->declarations.items[i].variable;
        if (is_computed_at_start(variable) &&
            (!only_constants || variable->qualifiers & QUALIFIER_CONST))
            VEC_PUSH(lowering->arena, candidates, variable);
    }
    if (!candidates.count)
        return;

    Walk walk = {.arena = lowering->arena};
    Map reached = {0};
    walk_add_statements(&walk, root->body);
    reach_all(&walk, &reached);
    VEC_EACH (i, candidates) {
        const Variable *variable = candidates.items[i];
        if (!only_constants && initializer_may_have_effects(&walk, variable) &&
            map_mark(lowering->arena, &reached, variable)) {
            walk_add_expr(&walk, variable->initializer);
            reach_all(&walk, &reached);
        }
    }
    VEC_EACH (i, candidates) {
        if (map_get(&reached, pointer_key(candidates.items[i])))
            initialize_static(lowering, candidates.items[i]);
    }
}

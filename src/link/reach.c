/* Finds what the entry points can reach: functions, resources, counters and heaps. Automatic
 * bindings depend on that, and on the order of the uses. */
#include "link/linker.h"
#include "link/path.h"
#include "sema/intrinsic_table.h"

typedef enum {
    USE_CONTENTS = 1,
    USE_COUNTER = 2,
    USE_WHOLE = USE_CONTENTS | USE_COUNTER
} BufferUse;

typedef struct {
    Linker *linker;
    Walk walk;
    Map statics;
    /* The walk gives a node's first operand right after it. These describe that operand. */
    bool is_inside_path; /* Its parent, a member or element, has been resolved already. */
    BufferUse use;       /* If it is a buffer. */
} Reach;

bool interface_reaches(const Interface *interface, const Function *function)
{
    return map_get(&interface->linker->reached_set, pointer_key(function)) != NULL;
}

bool expr_steps_counter(const Expr *expr)
{
    IntrinsicOwner owner = expr->kind == EXPR_INTRINSIC ? expr->call.intrinsic->owner : OWNER_NONE;
    return owner == OWNER_COUNTED || owner == OWNER_APPEND || owner == OWNER_CONSUME;
}

void reach_function(Linker *linker, Function *function)
{
    if (map_mark(linker->arena, &linker->reached_set, function))
        VEC_PUSH(linker->arena, linker->reached, function);
}

static void reach_parts(Linker *linker, const Variable *variable, BufferUse use)
{
    while (!variable->linkage && variable->block)
        variable = variable->block;
    const Linkage *linkage = variable->linkage;
    if (!linkage)
        return;
    VEC_EACH (i, linkage->parts)
        reach_parts(linker, linkage->parts.items[i], use);
    if (!linkage->global)
        return;
    if (use & USE_CONTENTS)
        linkage->global->is_reached = true;
    if (use & USE_COUNTER)
        use_counter(linker, linkage->global);
}

void reach_variable(Linker *linker, const Variable *variable)
{
    reach_parts(linker, variable, USE_WHOLE);
}

/* The smallest variable, or part of a split one, that holds what `expr` names. Null if none. */
static const Variable *resolve(const Expr *expr)
{
    const Expr *steps[MAX_NESTING_DEPTH]; /* The innermost ones. */
    uint32_t count = 0;
    for (; expr_is_path_step(expr); expr = expr_child(expr, 0))
        steps[count++ % COUNT_OF(steps)] = expr;
    if (expr->kind != EXPR_VARIABLE)
        return NULL;

    const Variable *variable = expr->variable;
    while (count && variable->linkage) {
        uint32_t index = path_step_index(steps[--count % COUNT_OF(steps)]);
        if (index >= variable->linkage->parts.count)
            break;
        variable = variable->linkage->parts.items[index];
    }
    return variable;
}

static void reach_static(Reach *reach, const Variable *variable)
{
    if (variable->kind != VARIABLE_STATIC || !variable->initializer ||
        variable->initializer->kind == EXPR_CONSTANT ||
        !map_mark(reach->linker->arena, &reach->statics, variable))
        return;
    /* As a statement, it waits until the expression that names it has been walked. */
    Stmt *declaration = stmt_new(reach->linker->arena, STMT_DECLARATION, variable->loc);
    declaration->variable = (Variable *)variable;
    walk_add_statements(&reach->walk, declaration);
}

static void reach_path(Reach *reach, const Expr *expr)
{
    const Variable *variable = resolve(expr);
    if (!variable)
        return;
    reach_parts(reach->linker, variable,
                expr->type->flags & TYPE_HOLDS_RESOURCE ? reach->use : USE_CONTENTS);
    reach_static(reach, variable);
}

static void reach_node(Reach *reach, const Expr *expr)
{
    Linker *linker = reach->linker;
    if ((expr_is_path_step(expr) || expr->kind == EXPR_VARIABLE) && !reach->is_inside_path)
        reach_path(reach, expr);
    reach->is_inside_path = expr_is_path_step(expr);
    reach->use = USE_WHOLE;

    if (expr->kind == EXPR_CALL) {
        reach_function(linker, expr->call.function);
        VEC_PUSH(linker->arena, linker->calls, expr);
    } else if (expr->kind == EXPR_INTRINSIC) {
        const Intrinsic *intrinsic = expr->call.intrinsic;
        if (intrinsic->owner == OWNER_COUNTED)
            reach->use = USE_COUNTER;
        else if (intrinsic->owner != OWNER_NONE && !expr_steps_counter(expr))
            reach->use = USE_CONTENTS;
        linker->reads_vertices |= intrinsic->id == INTRINSIC_GET_ATTRIBUTE_AT_VERTEX;
    } else if (expr->kind == EXPR_CONVERT && type_is_object_of(expr->operand->type, CLASS_HEAP)) {
        bool is_sampler = expr->operand->type->object == OBJECT_HEAP_SAMPLER;
        linker->uses_heap[is_sampler ? HEAP_SAMPLERS : HEAP_RESOURCES] = true;
    }
}

static void reach_pending(Reach *reach)
{
    for (const Expr *expr; (expr = walk_next(&reach->walk));)
        reach_node(reach, expr);
}

void reach_all(Linker *linker)
{
    Reach reach = {
        .linker = linker,
        .use = USE_WHOLE,
        .walk = {.arena = linker->arena, .skips_dead_branches = !linker->rules->reaches_dead_code}};
    VEC_EACH (i, linker->tree->declarations) {
        const Variable *variable = linker->tree->declarations.items[i].variable;
        if (variable && linker->rules->reaches_dead_code &&
            variable->type->flags & TYPE_HOLDS_RESOURCE &&
            !(variable->qualifiers & QUALIFIER_IN_FUNCTION))
            reach_static(&reach, variable);
        reach_pending(&reach);
    }
    VEC_EACH (i, linker->reached) {
        walk_add_statements(&reach.walk, linker->reached.items[i]->body);
        reach_pending(&reach);
    }
}

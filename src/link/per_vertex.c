/* GetAttributeAtVertex. The input that it reads becomes an array over the triangle's vertices, and
 * the call becomes an element of that. Other reads of the input take the first vertex. */
#include "link/entry.h"
#include "link/ordered_walk.h"
#include "sema/intrinsic_table.h"

enum { TRIANGLE_VERTICES = 3 };

/* What an expression names: a varying, and within a leaf, the value at the wanted vertex. */
typedef struct {
    Varying *varying;
    Expr *value;
} Traced;

typedef struct {
    Code code;
    Expr *vertex;
} Trace;

static void make_per_vertex(Linker *linker, Varying *leaf)
{
    if (leaf->is_per_vertex)
        return;
    Global *global = leaf->variable->linkage->global;
    leaf->is_per_vertex = true;
    global->vertex_count = TRIANGLE_VERTICES;
    global->type = leaf->variable->type = type_array(linker->types, leaf->type, TRIANGLE_VERTICES);
    VEC_EACH (i, global->decorations)
        if (global->decorations.items[i].kind == SpvDecorationFlat)
            global->decorations.items[i].kind = SpvDecorationPerVertexKHR;
}

static Traced arrive(const Trace *trace, Varying *varying)
{
    if (!varying || varying->is_split)
        return (Traced){varying, NULL};
    if (varying->is_builtin || !(varying->qualifiers & QUALIFIER_NOINTERPOLATION))
        return (Traced){0};
    make_per_vertex(trace->code.entry->linker, varying);
    Expr *vertices = code_name(&trace->code, varying->variable);
    return (Traced){varying, code_element(&trace->code, vertices, trace->vertex)};
}

static Traced trace_expr(const Trace *trace, const Expr *expr);

/* Every call must pass the same input. */
static Traced trace_parameter(const Trace *trace, const Variable *parameter)
{
    const Entry *entry = trace->code.entry;
    VEC_EACH (i, entry->main.function->parameters)
        if (entry->main.ports[i].parameter == parameter)
            return arrive(trace, entry->main.ports[i].input);

    Traced found = {0};
    VEC_EACH (i, entry->linker->calls) {
        const Expr *call = entry->linker->calls.items[i];
        for (uint32_t j = 0; call->kind == EXPR_CALL && j < call->call.arguments.count; j++) {
            if (call->call.function->parameters.items[j] != parameter)
                continue;
            Traced passed = trace_expr(trace, call->call.arguments.items[j]);
            if (!passed.varying || (found.varying && found.varying != passed.varying))
                return (Traced){0};
            found = passed;
        }
    }
    return found;
}

static Traced trace_step(const Trace *trace, const Expr *expr)
{
    Traced base = trace_expr(trace, expr_child(expr, 0));
    if (base.value) {
        Expr *step =
            expr_new(trace->code.entry->linker->arena, EXPR_INTRINSIC, expr->loc, expr->type);
        *step = (Expr){.kind = expr->kind,
                       .conversion = expr->conversion,
                       .loc = expr->loc,
                       .type = expr->type};
        if (expr->kind == EXPR_SWIZZLE)
            step->swizzle = expr->swizzle;
        else if (expr->kind == EXPR_INDEX)
            step->right = expr->right;
        *expr_child_slot(step, 0) = base.value;
        return (Traced){base.varying, step};
    }
    uint32_t index = expr_is_path_step(expr) ? path_step_index(expr) : UINT32_MAX;
    return base.varying && index < base.varying->parts.count
               ? arrive(trace, base.varying->parts.items[index])
               : (Traced){0};
}

static Traced trace_expr(const Trace *trace, const Expr *expr)
{
    Compilation *compilation = trace->code.entry->linker->compilation;
    Traced traced = {0};
    nesting_enter(compilation, expr->loc);
    if (expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX || expr->kind == EXPR_SWIZZLE ||
        expr->kind == EXPR_CONVERT)
        traced = trace_step(trace, expr);
    else if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_PARAMETER)
        traced = trace_parameter(trace, expr->variable);
    nesting_leave(compilation);
    return traced;
}

/* The lowering reports the calls that stay. */
void link_per_vertex_inputs(Entry *entry)
{
    VEC_EACH (i, entry->linker->calls) {
        Expr *call = entry->linker->calls.items[i];
        if (call->kind != EXPR_INTRINSIC ||
            call->call.intrinsic->id != INTRINSIC_GET_ATTRIBUTE_AT_VERTEX)
            continue;
        Trace trace = {{entry, NULL}, call->call.arguments.items[1]};
        Expr *value = trace_expr(&trace, call->call.arguments.items[0]).value;
        if (!value)
            continue;
        *call = (Expr){.kind = EXPR_CONVERT,
                       .conversion = CONVERT_FLAT,
                       .loc = call->loc,
                       .type = call->type,
                       .operand = value};
    }
}

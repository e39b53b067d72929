/* Copies between a parameter and its stage variables, wherever Vulkan's form of a system value
 * differs from Direct3D's. */
#include "link/entry.h"

static Expr *component(const Code *code, Expr *expr, uint32_t index)
{
    while (expr->type->kind != TYPE_SCALAR && expr->type->kind != TYPE_ENUM) {
        uint32_t size = expr->type->element->components;
        expr = code_part(code, expr, index / size);
        index %= size;
    }
    return expr;
}

/* Copies as many components as both have, from their `first` ones. */
static void copy(Code *code, Expr *target, uint32_t target_first, Expr *value, uint32_t value_first)
{
    const Type *to = target->type, *from = value->type;
    if (!target_first && !value_first &&
        (to->value == from->value ||
         (type_has_scalars(to) && type_has_scalars(from) && to->rows == 1 && from->rows == 1 &&
          to->columns <= from->columns))) {
        code_assign(code, target, value);
        return;
    }
    for (uint32_t i = 0; target_first + i < to->components && value_first + i < from->components;
         i++)
        code_assign(code, component(code, target, target_first + i),
                    component(code, value, value_first + i));
}

/* A copy of the float4 `position` with component `index` as `change` makes it. */
static Expr *changed_position(Code *code, const char *name, Expr *position, uint32_t index,
                              Operator change)
{
    Linker *linker = code->entry->linker;
    SourceLoc loc = code->entry->loc;
    const Type *type = type_vector(linker->types, SCALAR_FLOAT, 4);
    Expr *changed = expr_variable(linker->arena, loc, code_add_local(code, name, type));
    copy(code, changed, 0, position, 0);
    Expr *part = code_part(code, changed, index);
    code_assign(code, part,
                change == OPERATOR_NEGATE ? sema_unary(&linker->sema, loc, change, part)
                                          : sema_binary(&linker->sema, loc, change,
                                                        code_number(code, SCALAR_FLOAT, 1), part));
    return changed;
}

static Expr *without_base(Code *code, Expr *index, SpvBuiltIn builtin, const char *name)
{
    Variable *base = declare_builtin_input(code->entry, builtin, name, index->type);
    return sema_binary(&code->entry->linker->sema, code->entry->loc, OPERATOR_SUBTRACT, index,
                       code_name(code, base));
}

static Expr *stage_value(const Code *code, const Varying *leaf, Expr *vertex)
{
    Expr *variable = code_name(code, leaf->variable);
    if (leaf->is_per_vertex)
        return code_part(code, variable, 0);
    return vertex ? code_element(code, variable, vertex) : variable;
}

static bool is_copied_in_steps(const Linker *linker, const Varying *leaf)
{
    if (!leaf->is_builtin || leaf->semantic.value != VALUE_POSITION)
        return varying_is_distance(leaf);
    return leaf->site == SITE_PIXEL_IN ? linker->options->dx_position_w
                                       : leaf->site & SITES_RASTERIZED && linker->options->invert_y;
}

static void load_leaf(Code *code, const Varying *leaf, Expr *vertex, Expr *target)
{
    const Linker *linker = code->entry->linker;
    SystemValue system_value = leaf->is_builtin ? leaf->semantic.value : VALUE_USER;
    Expr *value = stage_value(code, leaf, vertex);
    Code steps;
    if (is_copied_in_steps(linker, leaf) && !(vertex && leaf->source->kind == VARIABLE_PARAMETER)) {
        steps = code_add_block(code);
        code = &steps;
        if (system_value == VALUE_POSITION)
            value = changed_position(code, "@fragcoord", value, 3, OPERATOR_DIVIDE);
    } else if (system_value == VALUE_VERTEX_ID && linker->options->nonzero_base_vertex) {
        value = without_base(code, value, SpvBuiltInBaseVertex, "BaseVertex");
    } else if (system_value == VALUE_INSTANCE_ID && linker->options->nonzero_base_instance) {
        value = without_base(code, value, SpvBuiltInBaseInstance, "BaseInstance");
    }
    copy(code, target, 0, value, leaf->first_distance);
}

static void load_parts(Code *code, const Varying *varying, Expr *vertex, Expr *target)
{
    if (!varying->is_split && !varying->is_unread)
        load_leaf(code, varying, vertex, target);
    VEC_EACH (i, varying->parts)
        load_parts(code, varying->parts.items[i], vertex, code_part(code, target, i));
}

void load_varying(Code *code, const Varying *varying, Expr *target)
{
    if (!varying->is_split && !varying->is_unread &&
        varying->variable->type->value == target->type->value && varying->vertex_count) {
        code_assign(code, target, code_name(code, varying->variable));
        return;
    }
    Code parts;
    if (varying->is_split || (varying->vertex_count && varying_is_distance(varying))) {
        parts = code_add_block(code);
        code = &parts;
    }
    if (!varying->vertex_count)
        load_parts(code, varying, NULL, target);
    for (uint32_t i = 0; varying->vertex_count && i < target->type->length; i++)
        load_parts(code, varying, code_number(code, SCALAR_INT, i), code_part(code, target, i));
}

static void store_leaf(Code *code, const Varying *leaf, Expr *vertex, Expr *value)
{
    Code steps;
    if (is_copied_in_steps(code->entry->linker, leaf)) {
        steps = code_add_block(code);
        code = &steps;
        if (leaf->semantic.value == VALUE_POSITION)
            value = changed_position(code, "@position", value, 1, OPERATOR_NEGATE);
    }
    copy(code, stage_value(code, leaf, vertex), leaf->first_distance, value, 0);
}

static void store_parts(Code *code, const Varying *varying, Expr *vertex, Expr *value)
{
    if (!varying->is_split)
        store_leaf(code, varying, vertex, value);
    VEC_EACH (i, varying->parts)
        store_parts(code, varying->parts.items[i], vertex, code_part(code, value, i));
}

static bool reads_value_once(const Varying *varying)
{
    while (varying->parts.count == 1)
        varying = varying->parts.items[0];
    if (varying->is_split)
        return false;
    const Type *stored = varying->variable->type;
    return varying->type->components == 1 ||
           varying->type->value == (varying->vertex_count ? stored->element : stored)->value;
}

void store_varying(Code *code, const Varying *varying, Expr *vertex, Expr *value)
{
    Code parts;
    if (varying->is_split) {
        parts = code_add_block(code);
        code = &parts;
    }
    if (value->kind == EXPR_CALL && !reads_value_once(varying)) {
        Expr *result = expr_variable(code->entry->linker->arena, code->entry->loc,
                                     code_add_local(code, "flattenTemp", value->type));
        code_assign(code, result, value);
        value = result;
    }
    store_parts(code, varying, vertex, value);
}

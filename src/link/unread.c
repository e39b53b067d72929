/* Leaves out the inputs that glslang declares in a form that Vulkan refuses, if the shader never
 * reads them. The optimiser drops any unread input, but without it each one stays in the module,
 * where hlslc's valid form of these would be a variable that the host has never seen. */
#include "link/entry.h"
#include "link/path.h"

static void mark_read(Varying *varying, Path path)
{
    varying->is_unread = false;
    VEC_EACH (i, varying->parts)
        if (path_may_enter(path, i))
            mark_read(varying->parts.items[i], path_rest(path));
}

static void mark_parameter(const Signature *signature, const Variable *variable, Path path)
{
    VEC_EACH (i, signature->function->parameters) {
        const Port *port = &signature->ports[i];
        if (port->parameter == variable && port->input)
            mark_read(port->input, port->input->vertex_count ? path_rest(path) : path);
    }
}

static void mark_reads(const Entry *entry, const Signature *signature)
{
    Arena *arena = entry->linker->arena;
    Path path = {0};
    VEC_EACH (i, signature->function->parameters)
        if (signature->ports[i].output)
            mark_parameter(signature, signature->ports[i].parameter, path);

    Walk walk = {.arena = arena};
    walk_add_statements(&walk, signature->function->body);
    bool is_overwritten = false;
    for (const Expr *expr; (expr = walk_next(&walk));) {
        if (expr_is_path_step(expr)) {
            VEC_PUSH(arena, path, expr);
            continue;
        }
        if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_PARAMETER &&
            !is_overwritten)
            mark_parameter(signature, expr->variable, path);
        is_overwritten = expr->kind == EXPR_ASSIGN && expr->op == OPERATOR_NONE;
        path.count = 0;
    }
}

static bool has_no_valid_form(const Varying *leaf)
{
    SystemValue value = leaf->semantic.value;
    if (!leaf->is_builtin)
        return leaf->type->flags & TYPE_HOLDS_BOOL || value == VALUE_CLIP_DISTANCE ||
               value == VALUE_CULL_DISTANCE;
    return leaf->is_in_array || type_without_arrays(leaf->type)->scalar !=
                                    type_without_arrays(leaf->variable->type)->scalar;
}

void drop_unread_inputs(Entry *entry)
{
    bool has_candidate = false;
    VEC_EACH (i, entry->leaves) {
        Varying *leaf = entry->leaves.items[i];
        leaf->is_unread = varying_is_input(leaf) && has_no_valid_form(leaf);
        has_candidate |= leaf->is_unread;
    }
    if (!has_candidate)
        return;
    mark_reads(entry, &entry->main);
    if (entry->patch.function)
        mark_reads(entry, &entry->patch);
    VEC_EACH (i, entry->leaves)
        if (entry->leaves.items[i]->is_unread)
            varying_global(entry->leaves.items[i])->is_preserved = false;
}

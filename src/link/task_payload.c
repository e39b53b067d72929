/* The payload that an amplification shader sends with DispatchMesh, and a mesh shader receives. */
#include "ast/walk.h"
#include "link/entry.h"
#include "link/layout.h"
#include "sema/intrinsic_table.h"

/* SPV_NV_mesh_shader passes each field in a variable of its own. */
static void link_task_fields(Entry *entry, Variable *variable, SpvStorageClass storage,
                             uint32_t offset)
{
    Linker *linker = entry->linker;
    const Type *type = variable->type;
    if (type->kind != TYPE_STRUCT) {
        Global *global = global_for(linker, variable, storage);
        global->name = ARENA_JOIN(linker->arena, storage == SpvStorageClassInput ? "in" : "out",
                                  ".var.", variable->name);
        global_mark(linker, global, SpvDecorationPerTaskNV);
        global_decorate(linker, global, SpvDecorationOffset, offset);
        entry_add_global(entry, global);
        return;
    }
    const uint32_t *offsets =
        layout_of(linker->tree, type, layout_for_storage(linker->compilation), MAJOR_COLUMN)
            .offsets;
    linkage_new(linker, variable, NULL);
    VEC_EACH (i, type->record->fields) {
        const Variable *field = type->record->fields.items[i];
        link_task_fields(entry,
                         linkage_add_part(linker, variable, VARIABLE_STAGE,
                                          field->name ? field->name : "", field->type),
                         storage, offset + offsets[i]);
    }
}

void declare_received_payload(Entry *entry, Variable *parameter)
{
    Linker *linker = entry->linker;
    if (parameter->type->kind != TYPE_STRUCT)
        report_error(linker->compilation, parameter->loc, "a payload must be a struct");
    else if (entry_is_nvidia_mesh(entry))
        link_task_fields(entry, parameter, SpvStorageClassInput, 0);
    else
        entry_add_global(entry,
                         global_for(linker, parameter, SpvStorageClassTaskPayloadWorkgroupEXT));
}

static void copy_payload_at_dispatch(Entry *entry, const Type *type)
{
    Linker *linker = entry->linker;
    Variable *payload = variable_make(linker, VARIABLE_STAGE, "payload", type, entry->loc);
    if (entry_is_nvidia_mesh(entry))
        link_task_fields(entry, payload, SpvStorageClassOutput, 0);
    else
        entry->point->payload = global_for(linker, payload, SpvStorageClassTaskPayloadWorkgroupEXT);

    Code code;
    Function *store = entry->point->store_payload = function_make(entry, "@dispatch", &code);
    code_assign(&code, code_name(&code, payload), function_add_input(&code, store, "value", type));
}

/* The next DispatchMesh in what `walk` can reach, or null. */
static const Expr *next_dispatch(Walk *walk, Map *seen)
{
    for (const Expr *expr; (expr = walk_next(walk));) {
        if (expr->kind == EXPR_INTRINSIC && expr->call.intrinsic->id == INTRINSIC_DISPATCH_MESH)
            return expr;
        if (expr->kind == EXPR_CALL && map_mark(walk->arena, seen, expr->call.function)) {
            walk_add_statements(walk, expr->call.function->body);
        } else if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_STATIC &&
                   map_mark(walk->arena, seen, expr->variable)) {
            walk_add_expr(walk, expr->variable->initializer);
        }
    }
    return NULL;
}

/* Each of a library's entry points has a payload of its own, so only its own calls count. */
void link_sent_payload(Entry *entry)
{
    Linker *linker = entry->linker;
    const Expr *payload = NULL;
    bool is_one_variable =
        linker->interface->entry_points.count == 1 && !entry_is_nvidia_mesh(entry);
    Walk walk = {.arena = linker->arena, .skips_dead_branches = !linker->rules->reaches_dead_code};
    Map seen = {0};
    walk_add_statements(&walk, entry->point->source->body);
    for (const Expr *call; (call = next_dispatch(&walk, &seen));) {
        const Expr *argument = call->call.arguments.items[3];
        if (payload && payload->type != argument->type)
            report_error(linker->compilation, argument->loc,
                         "every DispatchMesh must send the same type of payload");
        is_one_variable = is_one_variable && argument->kind == EXPR_VARIABLE &&
                          argument->variable->kind == VARIABLE_GROUPSHARED &&
                          (!payload || payload->variable == argument->variable);
        payload = argument;
    }
    if (payload && is_one_variable)
        entry->point->payload =
            global_for(linker, payload->variable, SpvStorageClassTaskPayloadWorkgroupEXT);
    else if (payload)
        copy_payload_at_dispatch(entry, payload->type);
}

/* Finds the members of constant blocks that no code reads, and whose types need a capability.
 * Shaders share such blocks, and one 64-bit member should not make them all need 64-bit numbers. */
#include "spirv/forms.h"

#define EVERY_FIELD UINT32_MAX

static uint64_t field_key(const Type *type, uint32_t field)
{
    return (uint64_t)type->id << 32 | field;
}

static bool needs_capability(Emitter *emitter, const Type *type)
{
    type = type_without_arrays(type);
    if (type_has_scalars(type))
        return scalar_info[type->scalar].bits != 32;
    if (type->kind != TYPE_STRUCT)
        return type_is_object_of(type, CLASS_BUFFER_POINTER);
    bool *known = map_get(&emitter->costly_structs, type->id);
    if (!known) {
        known = ARENA_NEW(emitter->arena, bool);
        map_put(emitter->arena, &emitter->costly_structs, type->id, known);
        nesting_enter(emitter->compilation, emitter->loc);
        VEC_EACH (i, type->record->fields)
            *known |= needs_capability(emitter, type->record->fields.items[i]->type);
        nesting_leave(emitter->compilation);
    }
    return *known;
}

static void note_accesses(Emitter *emitter, const Inst *inst)
{
    for (uint32_t i = 0; i < inst->count; i++) {
        const Type *pointer = inst->operands[i]->type;
        if (!pointer || pointer->kind != TYPE_POINTER || pointer->layout == LAYOUT_NONE)
            continue;
        bool is_step = inst->op == SpvOpAccessChain && !(inst->flags & INST_FOREIGN);
        if (is_step && pointer->element->kind != TYPE_STRUCT)
            continue;
        uint64_t key = field_key(type_without_arrays(pointer->element),
                                 is_step ? inst_literal(inst, 1) : EVERY_FIELD);
        map_put(emitter->arena, &emitter->accessed_fields, key, emitter);
    }
}

static bool is_accessed(Emitter *emitter, const Type *block, uint32_t field)
{
    if (!emitter->knows_accessed_fields) {
        emitter->knows_accessed_fields = true;
        VEC_EACH (i, emitter->module->functions) {
            const Insts *body = &emitter->module->functions.items[i]->body;
            VEC_EACH (j, *body)
                note_accesses(emitter, body->items[j]);
        }
    }
    return map_get(&emitter->accessed_fields, field_key(block, field)) ||
           map_get(&emitter->accessed_fields, field_key(block, EVERY_FIELD));
}

bool spirv_is_idle_member(Emitter *emitter, const Global *global, const Type *block, uint32_t field)
{
    /* A debugger pairs members with those of the source by their positions. */
    if (!emitter->options->optimize || emitter->options->debug & DEBUG_SCOPES ||
        global->layout == LAYOUT_NONE || global->is_preserved || !global->is_read_only ||
        global->is_storage_buffer)
        return false;
    return needs_capability(emitter, block->record->fields.items[field]->type) &&
           !is_accessed(emitter, block, field);
}

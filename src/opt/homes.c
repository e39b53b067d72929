/* Decides where each variable lives: in a slot, in memory, or field by field.
 *
 * Some arrays stay in memory, at least until loops are unrolled: see promotion.c. A struct that
 * holds one is split into its fields. Whatever holds a resource is always promoted, since Vulkan
 * cannot store one. */
#include "opt/specialiser.h"

enum { MAX_SLOT_COMPONENTS = 1 << 14 };

typedef enum { HOME_MEMORY, HOME_SLOT, HOME_SPLIT } Home;

typedef struct {
    const Variable *variable;
    const Global *global; /* Null for a local. */
} Origin;

static Home home_for_type(Specialiser *specialiser, const Type *type, bool is_pinned)
{
    bool is_struct = type->kind == TYPE_STRUCT;
    if (!(type->flags & TYPE_HOLDS_RESOURCE) &&
        (is_pinned || type->components > MAX_SLOT_COMPONENTS ||
         type->flags & TYPE_HOLDS_SPECIALISED_ARRAY))
        return HOME_MEMORY;
    if (type->flags & TYPE_HOLDS_RAY_QUERY || type_needs_memory(specialiser->optimizer, type))
        return is_struct ? HOME_SPLIT : HOME_MEMORY;
    return HOME_SLOT;
}

static Inst *new_slot(Specialiser *specialiser, const Type *pointer, Origin origin, Inst *initial)
{
    Slot *slot = ARENA_NEW(specialiser->arena, Slot);
    slot->value = initial ? initial : ir_undefined(specialiser->module, pointer->element);
    slot->variable = origin.variable;
    /* A static is met at its first use, but has had its value all along. */
    slot->born = slot->logged = origin.global ? 0 : specialiser->clock;
    Inst *inst = ir_new(specialiser->builder, IR_SLOT, pointer, NO_OPERANDS);
    inst->slot = slot;
    return inst;
}

Inst *home_in_memory(Specialiser *specialiser, const Type *type, const Variable *source)
{
    Inst *variable = ir_variable(specialiser->builder, type, source);
    variable->flags = 0;
    variable->mark = specialiser->output->count;
    return variable;
}

static Inst *new_home(Specialiser *specialiser, Home home, const Type *pointer, Origin origin,
                      Inst *initial);

static Inst *new_split(Specialiser *specialiser, const Type *pointer, Origin origin, Inst *initial)
{
    IrModule *module = specialiser->module;
    uint32_t count = value_part_count(specialiser->values, pointer->element);
    Inst *split = ir_new(specialiser->builder, IR_SPLIT, pointer, NULL, count);
    bool is_precise = origin.variable && origin.variable->qualifiers & QUALIFIER_PRECISE;
    Origin field = {is_precise ? origin.variable : NULL, origin.global};
    for (uint32_t i = 0; i < count; i++) {
        const Type *part = ir_part_pointer_type(module->types, pointer, ir_uint(module, i));
        split->operands[i] =
            new_home(specialiser, home_for_type(specialiser, part->element->value, false), part,
                     field, initial ? ir_constant_part(module, initial, i) : NULL);
    }
    return split;
}

static Inst *new_home(Specialiser *specialiser, Home home, const Type *pointer, Origin origin,
                      Inst *initial)
{
    if (home == HOME_SLOT)
        return new_slot(specialiser, pointer, origin, initial);
    if (home == HOME_SPLIT)
        return new_split(specialiser, pointer, origin, initial);
    if (!origin.global)
        return home_in_memory(specialiser, pointer->element, origin.variable);
    return ir_new_global(specialiser->module, origin.global->name, pointer->element,
                         SpvStorageClassPrivate, initial);
}

/* Later rounds promote what they are told to, and leave the rest where the first one put it. */
static Home choose_home(Specialiser *specialiser, const Inst *pointer, bool is_pinned)
{
    if (!specialiser->is_first_round)
        return pointer->flags & INST_PROMOTE ? HOME_SLOT : HOME_MEMORY;
    return home_for_type(specialiser, pointer->type->element->value, is_pinned);
}

Inst *home_of_local(Specialiser *specialiser, const Inst *variable)
{
    const Variable *source = variable->variable;
    bool is_pinned = variable->flags & INST_FOREIGN ||
                     (source && specialiser->optimizer->effort == EFFORT_LEAST);
    return new_home(specialiser, choose_home(specialiser, variable, is_pinned), variable->type,
                    (Origin){.variable = source}, NULL);
}

Inst *home_of_static(Specialiser *specialiser, Inst *global)
{
    Inst *pointer = map_get(&specialiser->statics, pointer_key(global));
    if (pointer)
        return pointer;
    const Optimizer *optimizer = specialiser->optimizer;
    Home home = choose_home(specialiser, global,
                            optimizer->keeps_calls || optimizer->effort == EFFORT_LEAST);
    pointer = home == HOME_MEMORY
                  ? global
                  : new_home(specialiser, home, global->type, (Origin){.global = global->global},
                             global->count ? global->operands[0] : NULL);
    map_put(specialiser->arena, &specialiser->statics, pointer_key(global), pointer);
    return pointer;
}

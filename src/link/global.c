/* Makes Globals and the variables and types behind them. */
#include "link/linker.h"

enum { MAX_PARTS = 1 << 16 };

Variable *variable_make(Linker *linker, VariableKind kind, const char *name, const Type *type,
                        SourceLoc loc)
{
    Variable *variable = ARENA_NEW(linker->arena, Variable);
    *variable = (Variable){.name = name, .type = type, .loc = loc, .kind = (uint8_t)kind};
    return variable;
}

const Type *struct_new(Linker *linker, const char *name, SourceLoc loc)
{
    Record *record = ARENA_NEW(linker->arena, Record);
    *record = (Record){.name = name, .loc = loc};
    return type_new_struct(linker->types, record);
}

void struct_add_field(Linker *linker, const Type *type, Variable *field)
{
    field->field = type->record->fields.count;
    VEC_PUSH(linker->arena, type->record->fields, field);
}

const Type *type_in_arrays_of(Linker *linker, const Type *outer, const Type *inner)
{
    if (outer->kind != TYPE_ARRAY)
        return inner;
    return type_array_like(linker->types, outer, type_in_arrays_of(linker, outer->element, inner));
}

void count_part(Linker *linker, SourceLoc loc)
{
    if (++linker->part_count > MAX_PARTS)
        report_fatal(linker->compilation, loc,
                     "the interface has more fields and elements than the limit of %d", MAX_PARTS);
}

Linkage *linkage_new(Linker *linker, Variable *variable, Global *global)
{
    variable->linkage = ARENA_NEW(linker->arena, Linkage);
    variable->linkage->global = global;
    return variable->linkage;
}

Variable *linkage_add_part(Linker *linker, const Variable *whole, VariableKind kind,
                           const char *name, const Type *type)
{
    count_part(linker, whole->loc);
    Variable *part = variable_make(linker, kind, name, type, whole->loc);
    VEC_PUSH(linker->arena, whole->linkage->parts, part);
    return part;
}

Global *global_new(Linker *linker, const char *name, const Type *type, SpvStorageClass storage,
                   SourceLoc loc)
{
    Global *global = ARENA_NEW(linker->arena, Global);
    *global = (Global){
        .name = name,
        .type = type,
        .loc = loc,
        .storage = storage,
        .is_read_only = storage == SpvStorageClassInput,
        .is_preserved = linker->rules->keeps_unused && !linker->options->optimize,
        .declared_set = UNSPECIFIED,
        .declared_binding = UNSPECIFIED,
        .register_number = UNSPECIFIED,
        .register_space = UNSPECIFIED,
    };
    VEC_PUSH(linker->arena, linker->interface->globals, global);
    return global;
}

Global *global_for(Linker *linker, Variable *variable, SpvStorageClass storage)
{
    Global *global = global_new(linker, variable->name, variable->type, storage, variable->loc);
    global->source = variable;
    global->majorness = variable->majorness;
    decorations_add_inline(linker->arena, &global->decorations, variable->attributes);
    linkage_new(linker, variable, global);
    return global;
}

typedef struct {
    SpvStorageClass storage;
    uint32_t key;
    const Type *type;
    Global *global;
} SharedGlobal;

Global **global_shared(Linker *linker, SpvStorageClass storage, uint32_t key, const Type *type)
{
    uint64_t hash = hash_mix(hash_mix(storage, key), type->id);
    SharedGlobal *shared;
    for (MapProbe probe = map_probe(&linker->shared_globals, hash); (shared = map_next(&probe));)
        if (shared->storage == storage && shared->key == key && shared->type == type)
            return &shared->global;
    shared = ARENA_NEW(linker->arena, SharedGlobal);
    *shared = (SharedGlobal){storage, key, type, NULL};
    map_add(linker->arena, &linker->shared_globals, hash, shared);
    return &shared->global;
}

Global *global_builtin(Linker *linker, SpvBuiltIn builtin, SpvStorageClass storage,
                       const Type *type)
{
    Global **global = global_shared(linker, storage, builtin, type->value);
    if (!*global) {
        *global = global_new(linker, NULL, type, storage, 0);
        (*global)->is_read_only &=
            builtin != SpvBuiltInHelperInvocation && builtin != SpvBuiltInRayTmaxKHR;
        global_decorate(linker, *global, SpvDecorationBuiltIn, builtin);
    }
    return *global;
}

Global *link_builtin_input(Interface *interface, SpvBuiltIn builtin, const Type *type)
{
    return global_builtin(interface->linker, builtin, SpvStorageClassInput, type);
}

Global *link_builtin_output(Interface *interface, SpvBuiltIn builtin, const Type *type)
{
    return global_builtin(interface->linker, builtin, SpvStorageClassOutput, type);
}

Global *link_ray_data(Interface *interface, SpvStorageClass storage, const Type *type)
{
    Linker *linker = interface->linker;
    Global **global = global_shared(linker, storage, 0, type);
    if (!*global) {
        *global = global_new(linker, NULL, type, storage, 0);
        if (storage != SpvStorageClassHitAttributeKHR)
            global_decorate(linker, *global, SpvDecorationLocation, linker->ray_data_count++);
    }
    return *global;
}

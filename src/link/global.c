/* Makes Globals and the variables and types behind them, and answers questions about them. */
#include "link/linker.h"

enum { MAX_PARTS = 1 << 16 };

const Decoration *decoration_find(const Decorations *decorations, SpvDecoration kind)
{
    VEC_EACH (i, *decorations)
        if (decorations->items[i].kind == kind)
            return &decorations->items[i];
    return NULL;
}

int64_t decoration_value(const Decorations *decorations, SpvDecoration kind)
{
    const Decoration *decoration = decoration_find(decorations, kind);
    return decoration && decoration->literals.count ? (int64_t)decoration->literals.items[0]
                                                    : UNSPECIFIED;
}

static void add_literal(Arena *arena, Words *literals, const Expr *argument)
{
    if (argument->kind == EXPR_STRING) {
        size_t size = strlen(argument->string);
        for (size_t i = 0; i <= size; i++) {
            if (i % 4 == 0)
                VEC_PUSH(arena, *literals, 0);
            VEC_LAST(*literals) |= (uint32_t)(unsigned char)argument->string[i] << i % 4 * 8;
        }
    } else if (argument->kind == EXPR_CONSTANT) {
        VEC_PUSH(arena, *literals,
                 (uint32_t)scalar_to_bits(argument->scalars[0], argument->type->scalar));
    }
}

void decorations_add_inline(Arena *arena, Decorations *decorations, const Attribute *list)
{
    for (; list; list = list->next) {
        if (list->kind < ATTRIBUTE_EXT_DECORATE || list->kind > ATTRIBUTE_EXT_DECORATE_STRING)
            continue;
        Decoration decoration = {.kind = (SpvDecoration)attribute_integer(list, 0)};
        uint32_t count = list->arguments.count;
        if (list->kind == ATTRIBUTE_EXT_DECORATE_ID) {
            decoration.attribute = list;
            count = 0;
        } else if (list->kind == ATTRIBUTE_EXT_DECORATE_STRING && count > 1) {
            decoration.text = attribute_string(list, --count);
        }
        for (uint32_t i = 1; i < count; i++)
            add_literal(arena, &decoration.literals, list->arguments.items[i]);
        VEC_PUSH(arena, *decorations, decoration);
    }
}

void global_mark(Linker *linker, Global *global, SpvDecoration kind)
{
    if (!decoration_find(&global->decorations, kind))
        VEC_PUSH(linker->arena, global->decorations, (Decoration){.kind = kind});
}

void global_decorate(Linker *linker, Global *global, SpvDecoration kind, uint32_t value)
{
    Words literals = {arena_copy(linker->arena, &value, sizeof value), 1, 1};
    if (!decoration_find(&global->decorations, kind))
        VEC_PUSH(linker->arena, global->decorations,
                 (Decoration){.kind = kind, .literals = literals});
}

void global_describe(Linker *linker, Global *global, SpvDecoration kind, const char *text)
{
    if (linker->options->reflect_decorations && !decoration_find(&global->decorations, kind))
        VEC_PUSH(linker->arena, global->decorations, (Decoration){.kind = kind, .text = text});
}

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

const char *global_name(const Global *global)
{
    const char *name = global->name && global->name[0] ? global->name : global->block_name;
    return name ? name : "";
}

DescriptorType global_descriptor_type(const Global *global)
{
    const Type *type = type_without_arrays(global->type);
    if (global->storage != SpvStorageClassUniformConstant)
        return global->is_storage_buffer ? DESCRIPTOR_STORAGE_BUFFER : DESCRIPTOR_UNIFORM_BUFFER;
    if (type_is_object_of(type, CLASS_SAMPLER))
        return DESCRIPTOR_SAMPLER;
    if (type_is_object_of(type, CLASS_ACCELERATION_STRUCTURE))
        return DESCRIPTOR_ACCELERATION_STRUCTURE;

    const ObjectInfo *info = &object_info[type->object];
    bool is_writable = info->flags & OBJECT_IS_WRITABLE;
    if (info->dimension == SpvDimBuffer)
        return is_writable ? DESCRIPTOR_STORAGE_TEXEL_BUFFER : DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    if (info->dimension == SpvDimSubpassData)
        return DESCRIPTOR_INPUT_ATTACHMENT;
    if (is_writable)
        return DESCRIPTOR_STORAGE_IMAGE;
    return global->is_combined || info->flags & OBJECT_IS_COMBINED
               ? DESCRIPTOR_COMBINED_IMAGE_SAMPLER
               : DESCRIPTOR_SAMPLED_IMAGE;
}

uint32_t global_descriptor_count(const Global *global)
{
    uint32_t count = 1;
    for (const Type *type = global->type; type->kind == TYPE_ARRAY; type = type->element)
        count *= type->length;
    return count;
}

char global_natural_register(const Global *global)
{
    switch (global_descriptor_type(global)) {
    case DESCRIPTOR_SAMPLER:
        return 's';
    case DESCRIPTOR_UNIFORM_BUFFER:
        return 'b';
    case DESCRIPTOR_STORAGE_IMAGE:
    case DESCRIPTOR_STORAGE_TEXEL_BUFFER:
        return 'u';
    case DESCRIPTOR_STORAGE_BUFFER:
        return global->is_read_only ? 't' : 'u';
    default:
        return 't';
    }
}

const Type *global_contents(Types *types, const Global *global)
{
    const Type *type = type_without_arrays(global->type);
    if (type_is_object_of(type, CLASS_STRUCTURED))
        return type_array(types, type->element, 0);
    if (type_is_object_of(type, CLASS_BYTE_ADDRESS))
        return type_array(types, type_scalar(types, SCALAR_UINT), 0);
    if (type_is_object_of(type, CLASS_BLOCK))
        return type->element;
    return global->is_block ? type : NULL;
}

/* Declares the variables that are or hold resources. Vulkan has no structs of descriptors, so a
 * struct that holds resources is split into a variable for each, and so is a flattened array. */
#include "link/linker.h"

/* One declaration, while it is split. */
typedef struct {
    const Variable *root;
    Resource *first;
    uint32_t next_offset; /* The next part's binding, from the first's. */
} Split;

static void place_in_split(Linker *linker, Resource *resource, Split *split)
{
    Global *global = resource->global;
    bool is_together = linker->rules->binds_parts_together;
    uint32_t offset = split->next_offset;
    split->next_offset += is_together ? resource->span : 1;
    if (!split->first) {
        split->first = resource;
    } else if (is_together) {
        resource->leader = split->first;
        resource->offset = offset;
        split->first->span = split->next_offset;
    }
    if (global->declared_binding != UNSPECIFIED)
        global->declared_binding += offset;
    if (global->register_number != UNSPECIFIED)
        global->register_number += offset;
}

static void declare_resource(Linker *linker, Variable *variable, Split *split)
{
    Global *global = global_for(linker, variable, SpvStorageClassUniformConstant);
    describe_resource(linker, global, variable->attributes);
    if (variable->qualifiers & QUALIFIER_COHERENT)
        global_mark(linker, global, SpvDecorationCoherent);

    Resource *resource = resource_add(linker, global, split->root->attributes);
    resource->is_field = type_without_arrays(split->root->type)->kind == TYPE_STRUCT;
    place_in_split(linker, resource, split);
    if (global->declared_binding == UNSPECIFIED && !linker->rules->binds_parts_together)
        read_declared_binding(linker, global, variable->attributes);
    if (type_may_have_counter(variable->type))
        declare_counter(linker, global, variable->attributes);
}

static void declare_part(Linker *linker, Variable *variable, Variable *home, Split *split);

static Variable *add_part(Linker *linker, const Variable *whole, const Variable *source,
                          const char *name, const Type *type)
{
    Variable *part = linkage_add_part(linker, whole, VARIABLE_UNIFORM, name, type);
    part->qualifiers = whole->qualifiers | source->qualifiers;
    part->majorness = source->majorness;
    part->has_default_element = source->has_default_element;
    part->attributes = source->attributes;
    return part;
}

static void split_struct(Linker *linker, Variable *variable, Variable *home, Split *split)
{
    linkage_new(linker, variable, NULL);
    VEC_EACH (i, variable->type->record->fields) {
        const Variable *field = variable->type->record->fields.items[i];
        const char *name = field->is_base || !field->name
                               ? variable->name
                               : ARENA_JOIN(linker->arena, variable->name, ".", field->name);
        Variable *part = add_part(linker, variable, field, name, field->type);
        part->block = home;
        part->field = i;
        declare_part(linker, part, home ? arena_copy(linker->arena, part, sizeof *part) : NULL,
                     split);
    }
}

/* With `stem`, elements are numbered through all dimensions from `first`, as DXC names them. */
static void split_array(Linker *linker, Variable *variable, const char *stem, uint32_t first,
                        Split *split)
{
    const Type *type = variable->type;
    linkage_new(linker, variable, NULL);
    for (uint32_t i = 0; i < type->length; i++) {
        uint32_t number = stem ? first * type->length + i : i;
        const char *name =
            arena_format(linker->arena, "%s[%u]", stem ? stem : variable->name, number);
        Variable *part = add_part(linker, variable, variable, name, type->element);
        if (stem && type->element->kind == TYPE_ARRAY)
            split_array(linker, part, stem, number, split);
        else
            declare_part(linker, part, NULL, split);
    }
}

static void declare_array(Linker *linker, Variable *variable, const Variable *home, Split *split)
{
    const Type *type = variable->type;
    bool is_together = linker->rules->binds_parts_together;
    const Type *element = type_without_arrays(type);
    bool is_opaque =
        type_is_object_of(element, CLASS_IMAGE) || type_is_object_of(element, CLASS_SAMPLER);
    bool is_specialised = type->flags & TYPE_HOLDS_SPECIALISED_ARRAY;
    bool is_flattened = linker->options->flatten_resource_arrays && type->length &&
                        !is_specialised && variable == split->root && (is_together || is_opaque);
    if (is_specialised && !type_is_resource(type->element))
        report_error(linker->compilation, variable->loc,
                     "a specialisation constant can size only a plain array of resources");
    else if (type_is_resources(type) && !is_flattened)
        declare_resource(linker, variable, split);
    else if (!type->length)
        report_error(linker->compilation, variable->loc,
                     "an array of structs that hold resources needs a length");
    else if (home && type->flags & TYPE_HOLDS_DATA)
        report_error(linker->compilation, variable->loc,
                     "a block cannot hold an array of structs that mix resources and data");
    else
        split_array(linker, variable, is_together ? variable->name : NULL, 0, split);
}

static void declare_part(Linker *linker, Variable *variable, Variable *home, Split *split)
{
    const Type *type = variable->type;
    nesting_enter(linker->compilation, variable->loc);
    if (!(type->flags & TYPE_HOLDS_RESOURCE)) {
        split->next_offset += !linker->rules->binds_parts_together;
        if (!home)
            declare_loose_uniform(linker, variable);
    } else if (type->kind == TYPE_ARRAY) {
        declare_array(linker, variable, home, split);
    } else if (type->kind == TYPE_STRUCT) {
        linker->has_resource_structs = true;
        split_struct(linker, variable, home, split);
    } else {
        declare_resource(linker, variable, split);
    }
    nesting_leave(linker->compilation);
}

void declare_resources(Linker *linker, Variable *variable, Variable *home)
{
    if (variable->type->flags & TYPE_HOLDS_DATA && !home && !linker->rules->allows_mixed_structs)
        report_error(linker->compilation, variable->loc,
                     "global '%s' mixes resources and data; declare them apart", variable->name);
    else
        declare_part(linker, variable, home, &(Split){.root = variable});
}

/* Declares textures, samplers and buffers, with their counters and heaps. Vulkan has no structs of
 * descriptors, so a struct that holds resources is split into a variable for each. */
#include "link/layout.h"
#include "link/linker.h"

/* One declaration, while it is split. */
typedef struct {
    const Variable *root;
    Resource *first;
    uint32_t next_offset; /* The next part's binding, from the first's. */
} Split;

static void read_register(Linker *linker, Global *global, const Attribute *slot)
{
    global->register_letter = (char)attribute_integer(slot, 0);
    global->register_number = attribute_integer(slot, 1);
    global->register_space = attribute_integer(slot, 2);
    if (global->register_letter == 'c' && !linker->rules->shifts_by_letter)
        global->register_number = UNSPECIFIED;
    global->declared_binding = global->register_number;
    global->declared_set = global->register_space;
}

static void read_binding(Linker *linker, Global *global, const Attribute *attributes)
{
    const Attribute *slot = attribute_find(attributes, ATTRIBUTE_REGISTER);
    const Attribute *binding = attribute_find(attributes, ATTRIBUTE_BINDING);
    const Attribute *set = attribute_find(attributes, ATTRIBUTE_LAYOUT_SET);
    if (slot)
        read_register(linker, global, slot);
    if (binding) {
        global->declared_binding = attribute_integer(binding, 0);
        global->declared_set = linker->rules->shifts_by_letter ? UNSPECIFIED : 0;
        if (binding->arguments.count > 1)
            global->declared_set = attribute_integer(binding, 1);
    }
    if (set)
        global->declared_set = attribute_integer(set, 0);
    if (binding && (global->declared_binding < 0 ||
                    (binding->arguments.count > 1 && global->declared_set < 0)))
        report_error(linker->compilation, binding->loc, "a binding or a set cannot be negative");
}

static Resource *resource_new(Linker *linker, Global *global, const Attribute *attributes)
{
    Resource *resource = ARENA_NEW(linker->arena, Resource);
    uint32_t count = global_descriptor_count(global);
    *resource = (Resource){.global = global, .attributes = attributes, .span = count ? count : 1};
    global->is_preserved |= linker->options->preserve_bindings ||
                            (linker->options->preserve_interface &&
                             linker->options->spirv_version >= SPIRV_VERSION(1, 4));
    return resource;
}

Resource *resource_add(Linker *linker, Global *global, const Attribute *attributes)
{
    Resource *resource = resource_new(linker, global, attributes);
    read_binding(linker, global, attributes);
    VEC_PUSH(linker->arena, linker->resources, resource);
    return resource;
}

void describe_buffer(Linker *linker, Global *global, bool is_storage, bool is_writable)
{
    const Type *type = type_without_arrays(global->type);
    bool holds_constants = type->kind == TYPE_STRUCT || type_is_object_of(type, CLASS_BLOCK);
    /* Direct3D lays a tbuffer out as it does a cbuffer. */
    bool is_like_constants =
        holds_constants && !is_writable && linker->options->packing == PACKING_DX;
    global->storage = SpvStorageClassUniform;
    global->is_block = type->kind == TYPE_STRUCT;
    global->is_storage_buffer = is_storage;
    global->is_read_only = !is_writable;
    global->layout = is_storage && !is_like_constants ? layout_for_storage(linker->compilation)
                                                      : layout_for_constants(linker->compilation);
    if (is_storage && !is_writable)
        global_mark(linker, global, SpvDecorationNonWritable);
}

void describe_user_type(Linker *linker, Global *global, const char *name)
{
    if (linker->rules->describes_user_types)
        global_describe(linker, global, SpvDecorationUserTypeGOOGLE, name);
}

/* As "texture2d:<float4>". */
static const char *user_type_name(Linker *linker, const Type *type, const Variable *source)
{
    const char *name = object_info[type->object].name;
    char *text = arena_copy_string(linker->arena, name);
    for (char *letter = text; *letter; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    if (!type->element || (source && source->has_default_element))
        return text;
    const char *samples = type->length ? arena_format(linker->arena, ",%u", type->length) : "";
    return arena_format(linker->arena, "%s:<%s%s>", text, type_name(linker->arena, type->element),
                        samples);
}

static void describe_buffer_object(Linker *linker, Global *global, const Type *type)
{
    const LinkRules *rules = linker->rules;
    const ObjectInfo *info = &object_info[type->object];
    describe_buffer(linker, global, type->object != OBJECT_CONSTANT_BUFFER,
                    info->flags & OBJECT_IS_WRITABLE);
    global->majorness = type->majorness;
    global->data_name = rules->data_name[0] ? rules->data_name : NULL;
    global->block_name = global->name;
    if (rules->block_type_prefix[0]) {
        bool has_element = info->object_class != CLASS_BYTE_ADDRESS;
        global->block_name =
            ARENA_JOIN(linker->arena, rules->block_type_prefix, info->name, has_element ? "." : "",
                       has_element ? type_name(linker->arena, type->element) : "");
    }
    if (info->object_class == CLASS_BYTE_ADDRESS)
        return;
    if (type->element->flags & TYPE_HOLDS_RESOURCE && rules->is_strict)
        report_error(linker->compilation, global->loc, "a %s cannot hold resources", info->name);
    layout_check(linker->tree, type->element, global->layout, global->majorness, global->loc);
    if (rules->keeps_unused &&
        layout_of(linker->tree, type->element, global->layout, global->majorness).fills_padding)
        global->is_preserved = false;
}

static void describe_resource(Linker *linker, Global *global, const Attribute *attributes)
{
    const Type *type = type_without_arrays(global->type);
    ObjectClass object_class = object_info[type->object].object_class;
    if (object_class == CLASS_IMAGE || object_class == CLASS_SAMPLER)
        describe_image(linker, global, attributes);
    else if (object_class != CLASS_ACCELERATION_STRUCTURE)
        describe_buffer_object(linker, global, type);
    if (linker->options->reflect_decorations && object_class != CLASS_SAMPLER)
        describe_user_type(linker, global, user_type_name(linker, type, global->source));
    if (attribute_find(attributes, ATTRIBUTE_NON_WRITABLE))
        global_mark(linker, global, SpvDecorationNonWritable);
    if (attribute_find(attributes, ATTRIBUTE_NON_READABLE))
        global_mark(linker, global, SpvDecorationNonReadable);
}

static Global *counter_new(Linker *linker, const Global *buffer)
{
    const LinkRules *rules = linker->rules;
    if (!linker->counter_block) {
        linker->counter_block = struct_new(linker, "ACSBuffer.counter", 0);
        struct_add_field(linker, linker->counter_block,
                         variable_make(linker, VARIABLE_FIELD, rules->counter_field_name,
                                       linker->interface->counter_type, 0));
        type_complete_struct(linker->counter_block);
    }
    const char *name =
        ARENA_JOIN(linker->arena, rules->counter_prefix, buffer->name, rules->counter_suffix);
    Global *counter =
        global_new(linker, name, type_in_arrays_of(linker, buffer->type, linker->counter_block),
                   SpvStorageClassUniform, buffer->loc);
    describe_buffer(linker, counter, true, true);
    counter->block_name = rules->block_type_prefix[0] ? "type.ACSBuffer.counter" : name;
    return counter;
}

static bool is_counted(const Type *type)
{
    return object_info[type_without_arrays(type)->object].flags & OBJECT_IS_COUNTED;
}

static void declare_counter(Linker *linker, Global *buffer, const Attribute *attributes)
{
    const LinkRules *rules = linker->rules;
    Resource *counter = resource_new(linker, counter_new(linker, buffer), attributes);
    counter->is_counter = true;
    map_put(linker->arena, &linker->counters, pointer_key(buffer), counter);
    const Attribute *binding = attribute_find(attributes, ATTRIBUTE_COUNTER_BINDING);
    if (binding)
        counter->global->declared_binding = attribute_integer(binding, 0);
    if (binding || rules->counters_follow_uses)
        counter->global->declared_set = buffer->declared_set;

    ObjectKind kind = type_without_arrays(buffer->type)->object;
    if (!rules->counters_follow_uses)
        VEC_PUSH(linker->arena, linker->resources, counter);
    else if (kind == OBJECT_APPEND_BUFFER || kind == OBJECT_CONSUME_BUFFER)
        use_counter(linker, buffer);
    if (buffer->type->kind == TYPE_ARRAY && buffer->type->element->kind == TYPE_ARRAY &&
        rules->is_strict)
        report_error(linker->compilation, buffer->loc,
                     "an array of buffers that have counters can have only one dimension");
}

void use_counter(Linker *linker, Global *buffer)
{
    Resource *counter = map_get(&linker->counters, pointer_key(buffer));
    if (!counter || buffer->counter)
        return;
    buffer->counter = counter->global;
    counter->global->is_reached = true;
    if (linker->rules->counters_follow_uses)
        VEC_PUSH(linker->arena, linker->resources, counter);
}

void drop_unused_counters(Linker *linker)
{
    Interface *interface = linker->interface;
    uint32_t kept = 0;
    VEC_EACH (i, interface->globals) {
        Global *global = interface->globals.items[i];
        if (type_without_arrays(global->type) != linker->counter_block || global->is_reached)
            interface->globals.items[kept++] = global;
    }
    interface->globals.count = kept;
}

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
        read_binding(linker, global, variable->attributes);
    if (is_counted(variable->type))
        declare_counter(linker, global, variable->attributes);
}

static void declare_part(Linker *linker, Variable *variable, Variable *home, Split *split);

static Variable *add_part(Linker *linker, const Variable *whole, const Variable *source,
                          const char *name, const Type *type)
{
    count_part(linker, whole->loc);
    Variable *part = variable_make(linker, VARIABLE_UNIFORM, name, type, whole->loc);
    part->qualifiers = whole->qualifiers | source->qualifiers;
    part->majorness = source->majorness;
    part->has_default_element = source->has_default_element;
    part->attributes = source->attributes;
    VEC_PUSH(linker->arena, whole->linkage->parts, part);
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
    else if (type_is_resource(element) && !is_flattened)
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

Global *link_heap(Interface *interface, bool is_sampler, const Type *resource, SourceLoc loc)
{
    Linker *linker = interface->linker;
    Global **shared = global_shared(linker, SpvStorageClassUniformConstant, is_sampler, resource);
    if (*shared)
        return *shared;

    Global *heap = global_new(
        linker, object_info[is_sampler ? OBJECT_SAMPLER_HEAP : OBJECT_RESOURCE_HEAP].name,
        type_array(linker->types, resource, 0), SpvStorageClassUniformConstant, loc);
    describe_resource(linker, heap, NULL);
    bind_heap(linker, heap, is_sampler ? HEAP_SAMPLERS : HEAP_RESOURCES);
    if (is_counted(resource) && !linker->options->descriptor_heap) {
        heap->counter = counter_new(linker, heap);
        bind_heap(linker, heap->counter, HEAP_COUNTERS);
    }
    return *shared = heap;
}

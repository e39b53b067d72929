/* Describes one texture, sampler, buffer or heap, and reads the binding that the source gives it.
 */
#include "link/layout.h"
#include "link/linker.h"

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

void read_declared_binding(Linker *linker, Global *global, const Attribute *attributes)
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

Resource *resource_new(Linker *linker, Global *global, const Attribute *attributes)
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
    read_declared_binding(linker, global, attributes);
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

void describe_resource(Linker *linker, Global *global, const Attribute *attributes)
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
    if (type_may_have_counter(resource) && !linker->options->descriptor_heap) {
        heap->counter = counter_new(linker, heap);
        bind_heap(linker, heap->counter, HEAP_COUNTERS);
    }
    return *shared = heap;
}

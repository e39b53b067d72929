/* The counters of structured buffers. Each is a block with a binding of its own, which stays in the
 * interface only if it is used. */
#include "link/linker.h"

Global *counter_new(Linker *linker, const Global *buffer)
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

bool type_may_have_counter(const Type *type)
{
    return object_info[type_without_arrays(type)->object].flags & OBJECT_IS_COUNTED;
}

void declare_counter(Linker *linker, Global *buffer, const Attribute *attributes)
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

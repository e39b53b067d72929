/* Gives each resource its descriptor set and binding: first those that the source or the options
 * place, then the rest in the gaps. */
#include "link/linker.h"

/* A key of `Linker.bindings` has the set above the binding. */
enum { SET_SHIFT = 32 };

/* SHIFT_CLASS_COUNT stands for a class that nothing shifts. */
static ShiftClass class_of_letter(char letter)
{
    static const char letters[] = "bstu";
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (ShiftClass)(found - letters) : SHIFT_CLASS_COUNT;
}

static ShiftClass class_of_kind(const Linker *linker, const Global *global)
{
    DescriptorType type = global_descriptor_type(global);
    bool is_by_register = linker->options->hlsl_iomap;
    if (type == DESCRIPTOR_ACCELERATION_STRUCTURE)
        return SHIFT_ACCELERATION_STRUCTURE;
    if (type == DESCRIPTOR_COMBINED_IMAGE_SAMPLER)
        return is_by_register ? SHIFT_CLASS_COUNT : SHIFT_COMBINED_SAMPLER;
    ShiftClass shift_class = class_of_letter(global_natural_register(global));
    if (is_by_register)
        return shift_class;
    if (type == DESCRIPTOR_STORAGE_BUFFER)
        return SHIFT_SSBO;
    return shift_class == SHIFT_U ? SHIFT_IMAGE : shift_class;
}

static bool has_implicit_register(const Resource *resource)
{
    const Type *type = type_without_arrays(resource->global->type);
    return !resource->is_counter && !resource->is_field &&
           global_descriptor_type(resource->global) <= DESCRIPTOR_STORAGE_BUFFER &&
           !(type->kind == TYPE_OBJECT && type->object == OBJECT_TEXTURE_BUFFER);
}

static ShiftClass class_of(const Linker *linker, const Resource *resource)
{
    const Global *global = resource->global;
    if (!linker->rules->shifts_by_letter)
        return class_of_kind(linker, global);
    if (global->declared_binding == UNSPECIFIED)
        return linker->options->auto_shift_bindings && has_implicit_register(resource)
                   ? class_of_letter(global_natural_register(global))
                   : SHIFT_CLASS_COUNT;
    if (attribute_find(resource->attributes, ATTRIBUTE_BINDING))
        return SHIFT_CLASS_COUNT;
    return global->is_combined && global->register_letter == 's'
               ? SHIFT_T
               : class_of_letter(global->register_letter);
}

/* A shift for one space wins over one for all. */
static int64_t shift_of(const Options *options, ShiftClass shift_class, uint32_t space)
{
    const BindingShift *chosen = NULL;
    VEC_EACH (i, options->shifts) {
        const BindingShift *shift = &options->shifts.items[i];
        if (shift->shift_class == shift_class &&
            (shift->space == ALL_SPACES ? !chosen || chosen->space == ALL_SPACES
                                        : (uint32_t)shift->space == space))
            chosen = shift;
    }
    return chosen ? chosen->amount : 0;
}

static uint64_t slot_key(uint32_t set, uint32_t binding)
{
    return (uint64_t)set << SET_SHIFT | binding;
}

static uint32_t set_of(const Linker *linker, const Global *global)
{
    return global->declared_set == UNSPECIFIED ? linker->options->default_set
                                               : (uint32_t)global->declared_set;
}

/* The set for shifting and counting. glslang's is 0 even where its option names another. */
static uint32_t space_of(const Linker *linker, const Global *global)
{
    return global->declared_set == UNSPECIFIED && !linker->rules->shifts_by_letter
               ? 0
               : set_of(linker, global);
}

/* Takes `binding`, or if that is UNSPECIFIED the first free one. */
static void bind_in_space(Linker *linker, Resource *resource, int64_t binding)
{
    const Options *options = linker->options;
    ShiftClass shift_class = class_of(linker, resource);
    uint32_t space = space_of(linker, resource->global);
    int64_t first = (binding == UNSPECIFIED ? 0 : binding) + shift_of(options, shift_class, space);
    if (first < 0 || first > INT32_MAX) {
        report_error(linker->compilation, resource->global->loc,
                     "the binding of '%s' is out of range", global_name(resource->global));
        first = 0;
    }
    bool has_own_numbers = options->bindings_per_resource_type && shift_class != SHIFT_CLASS_COUNT;
    Ranges *taken = &linker->bindings[has_own_numbers ? shift_class : 0];
    bool takes_span = linker->rules->binds_parts_together &&
                      (options->flatten_resource_arrays || linker->has_resource_structs);
    uint64_t key = slot_key(space, (uint32_t)first), count = takes_span ? resource->span : 1;
    if (binding == UNSPECIFIED)
        key = ranges_take_free(linker->arena, taken, key, count);
    else
        ranges_take(linker->arena, taken, key, count);
    resource->set = set_of(linker, resource->global);
    resource->binding = (uint32_t)key;
    resource->global->is_bound = true;
}

static void bind_to_slot(Resource *resource, BindingSlot slot)
{
    resource->set = slot.set;
    resource->binding = slot.binding;
    resource->global->is_bound = true;
}

static const RegisterBinding *find_register_binding(const Linker *linker, const Global *global)
{
    const Options *options = linker->options;
    int64_t space =
        global->register_space == UNSPECIFIED ? options->default_set : global->register_space;
    const RegisterBinding *found = NULL;
    VEC_EACH (i, options->register_bindings) {
        const RegisterBinding *rule = &options->register_bindings.items[i];
        if (rule->letter == global->register_letter && rule->number == global->register_number &&
            (rule->space == ALL_SPACES || rule->space == space))
            found = rule;
    }
    return found;
}

/* DXC's table of registers must be complete, and is final. glslang's only rewrites the source. */
static void apply_register_bindings(Linker *linker, Resource *resource)
{
    Global *global = resource->global;
    const RegisterBinding *rule = find_register_binding(linker, global);
    if (!linker->rules->shifts_by_letter) {
        if (rule) {
            global->declared_set = rule->slot.set;
            global->declared_binding = rule->slot.binding;
        }
    } else if (rule) {
        bind_to_slot(resource, rule->slot);
    } else if (resource == linker->loose_resource) {
        if (!linker->options->globals_slot.given)
            report_error(linker->compilation, global->loc,
                         "with -fvk-bind-register, loose uniforms need -fvk-bind-globals");
    } else if (!resource->is_counter || global->declared_binding == UNSPECIFIED) {
        report_error(linker->compilation, global->loc, "with -fvk-bind-register, '%s' needs %s",
                     global_name(global),
                     resource->is_counter      ? "[[vk::counter_binding]] on its buffer"
                     : global->register_letter ? "one for its register"
                                               : "a register");
    }
}

static void bind_given(Linker *linker, Resource *resource)
{
    const Options *options = linker->options;
    if (options->register_bindings.count)
        apply_register_bindings(linker, resource);
    if (resource == linker->loose_resource && options->globals_slot.given) {
        BindingSlot slot = options->globals_slot;
        slot.binding += (uint32_t)shift_of(options, class_of(linker, resource), slot.set);
        bind_to_slot(resource, slot);
    }
    if (!resource->global->is_bound && resource->global->declared_binding != UNSPECIFIED)
        bind_in_space(linker, resource, resource->global->declared_binding);
}

static bool is_sampler(const Global *global)
{
    return global_descriptor_type(global) == DESCRIPTOR_SAMPLER;
}

/* With automatic combining, a sampler is only a way to name its texture's. */
static bool is_absorbed(const Linker *linker, const Global *global)
{
    return linker->options->auto_sampled_textures && is_sampler(global);
}

static void bind_automatically(Linker *linker, bool only_with_sets)
{
    VEC_EACH (i, linker->resources) {
        Resource *resource = linker->resources.items[i];
        const Global *global = resource->global;
        if (global->is_bound || resource->leader || is_absorbed(linker, global) ||
            (only_with_sets && global->declared_set == UNSPECIFIED))
            continue;
        if (linker->rules->binds_every_resource ||
            (linker->options->auto_map_bindings && global->is_reached))
            bind_in_space(linker, resource, UNSPECIFIED);
    }
}

static void decorate_binding(Linker *linker, Global *global, BindingSlot slot)
{
    const BindingCallback *callback = &linker->options->bind;
    if (callback->choose) {
        bool has_register = global->register_number != UNSPECIFIED;
        BindingRequest request = {
            .name = global_name(global),
            .letter = (char)(has_register ? global->register_letter : 0),
            .number = has_register ? (uint32_t)global->register_number : 0,
            .space = global->register_space == UNSPECIFIED ? 0 : (uint32_t)global->register_space,
            .descriptor_type = global_descriptor_type(global),
            .count = global_descriptor_count(global),
        };
        callback->choose(callback->user, &request, &slot);
    }
    global->is_descriptor = true;
    global_decorate(linker, global, SpvDecorationDescriptorSet, slot.set);
    global_decorate(linker, global, SpvDecorationBinding, slot.binding);
}

static void decorate_resource(Linker *linker, Resource *resource)
{
    Global *global = resource->global;
    const Resource *leader = resource->leader;
    if (leader)
        bind_to_slot(resource,
                     (BindingSlot){true, leader->set, leader->binding + resource->offset});
    BindingSlot slot = {true, global->is_bound ? resource->set : set_of(linker, global),
                        resource->binding};
    bool is_attachment = global_descriptor_type(global) == DESCRIPTOR_INPUT_ATTACHMENT;
    if (is_attachment && global->is_reached &&
        !decoration_find(&global->decorations, SpvDecorationInputAttachmentIndex))
        report_warning(linker->compilation, WARNING_ATTACHMENT_INDEX, global->loc,
                       "Vulkan needs [[vk::input_attachment_index]] on '%s'", global->name);
    if (is_absorbed(linker, global) || (is_attachment && linker->options->stage != STAGE_PIXEL))
        global->is_preserved = false;
    if (!resource->is_counter || global->is_reached)
        decorate_binding(linker, global, slot);
}

static uint64_t final_slot(const Global *global)
{
    return slot_key((uint32_t)decoration_value(&global->decorations, SpvDecorationDescriptorSet),
                    (uint32_t)decoration_value(&global->decorations, SpvDecorationBinding));
}

static void check_combined_pairs(Linker *linker)
{
    Map slots[2] = {{0}}; /* Of textures, and of samplers. */
    VEC_EACH (i, linker->resources) {
        Global *global = linker->resources.items[i]->global;
        if (global->is_combined)
            map_put(linker->arena, &slots[is_sampler(global)], final_slot(global), global);
    }
    VEC_EACH (i, linker->resources) {
        const Global *global = linker->resources.items[i]->global;
        if (global->is_combined && !map_get(&slots[!is_sampler(global)], final_slot(global)))
            report_error(linker->compilation, global->loc,
                         "'%s' is marked [[vk::combinedImageSampler]], but no %s with that mark "
                         "has its binding",
                         global->name, is_sampler(global) ? "texture" : "sampler");
    }
}

/* Resources that the source puts in one place are meant as aliases, and a texture and a sampler
 * can share a combined descriptor. */
static bool may_share_binding(const Resource *first, const Resource *second)
{
    const Global *left = first->global, *right = second->global;
    if (is_sampler(left) != is_sampler(right) &&
        global_descriptor_type(is_sampler(left) ? right : left) <= DESCRIPTOR_SAMPLED_IMAGE)
        return true;
    if (!left->is_bound || !right->is_bound)
        return false;
    return left->register_letter == right->register_letter ||
           attribute_find(first->attributes, ATTRIBUTE_BINDING) ||
           attribute_find(second->attributes, ATTRIBUTE_BINDING);
}

static const char *separating_option(Linker *linker, const Resource *first, const Resource *second)
{
    static const char names[][12] = {"ubo", "sampler", "texture", "uav", "image", "ssbo"};
    ShiftClass shift_class = class_of(linker, second);
    if (!first->global->is_bound || !second->global->is_bound)
        return "--auto-map-bindings";
    if (linker->rules->shifts_by_letter)
        return arena_format(linker->arena, "-fvk-%c-shift",
                            global_natural_register(second->global));
    return shift_class < COUNT_OF(names)
               ? arena_format(linker->arena, "--shift-%s-binding", names[shift_class])
               : "[[vk::binding]]";
}

static void warn_of_overlaps(Linker *linker)
{
    Map owners = {0};
    VEC_EACH (i, linker->resources) {
        Resource *resource = linker->resources.items[i];
        const Global *global = resource->global;
        if (!global->is_reached || is_absorbed(linker, global))
            continue;
        uint64_t slot = final_slot(global);
        const Resource *owner = map_get(&owners, slot);
        if (!owner || is_sampler(owner->global))
            map_put(linker->arena, &owners, slot, resource);
        if (!owner || may_share_binding(owner, resource))
            continue;
        report_warning(linker->compilation, WARNING_BINDING_OVERLAP, global->loc,
                       "'%s' and '%s' are both at set %u, binding %u; %s separates them",
                       global_name(owner->global), global_name(global),
                       (uint32_t)(slot >> SET_SHIFT), (uint32_t)slot,
                       separating_option(linker, owner, resource));
        report_note(linker->compilation, owner->global->loc, "'%s' is declared here",
                    global_name(owner->global));
    }
}

static BindingSlot heap_slot(Linker *linker, Heap heap)
{
    static const char names[HEAP_COUNT][12] = {"resource", "sampler", "counter"};
    BindingSlot *slot = &linker->heap_slots[heap];
    if (slot->given)
        return *slot;
    if (linker->options->register_bindings.count && heap != HEAP_COUNTERS)
        report_error(linker->compilation, 0,
                     "with -fvk-bind-register, the %s heap needs -fvk-bind-%s-heap", names[heap],
                     names[heap]);
    *slot =
        (BindingSlot){true, 0, (uint32_t)ranges_take_free(linker->arena, linker->bindings, 0, 1)};
    return *slot;
}

void bind_heap(Linker *linker, Global *global, Heap heap)
{
    global->is_reached = global->is_bound = true;
    if (linker->options->descriptor_heap && heap != HEAP_COUNTERS)
        global_decorate(linker, global, SpvDecorationBuiltIn,
                        heap == HEAP_SAMPLERS ? SpvBuiltInSamplerHeapEXT
                                              : SpvBuiltInResourceHeapEXT);
    else
        decorate_binding(linker, global, heap_slot(linker, heap));
}

static void reserve_heaps(Linker *linker)
{
    const Options *options = linker->options;
    linker->heap_slots[HEAP_RESOURCES] = options->resource_heap_slot;
    linker->heap_slots[HEAP_SAMPLERS] = options->sampler_heap_slot;
    linker->heap_slots[HEAP_COUNTERS] = options->counter_heap_slot;
    for (Heap heap = 0; heap < HEAP_COUNT; heap++) {
        BindingSlot slot = linker->heap_slots[heap];
        if (slot.given)
            ranges_take(linker->arena, linker->bindings, slot_key(slot.set, slot.binding), 1);
    }
}

void bind_resources(Linker *linker)
{
    reserve_heaps(linker);
    VEC_EACH (i, linker->resources)
        if (!linker->resources.items[i]->leader)
            bind_given(linker, linker->resources.items[i]);
    if (!linker->rules->binds_every_resource)
        bind_automatically(linker, true);
    bind_automatically(linker, false);
    for (Heap heap = 0; heap < HEAP_COUNT; heap++)
        if (linker->uses_heap[heap] && !linker->options->descriptor_heap)
            heap_slot(linker, heap);

    VEC_EACH (i, linker->resources)
        decorate_resource(linker, linker->resources.items[i]);
    if (!linker->options->auto_sampled_textures)
        check_combined_pairs(linker);
    warn_of_overlaps(linker);
}

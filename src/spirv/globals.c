/* Declares the module's variables, each when it is first used. */
#include "spirv/debug.h"
#include "spirv/places.h"

int32_t spirv_built_in(const Global *global)
{
    const Decoration *decoration = decoration_find(&global->decorations, SpvDecorationBuiltIn);
    return decoration && decoration->literals.count ? (int32_t)decoration->literals.items[0]
                                                    : NOT_BUILT_IN;
}

static bool has_decoration(const Global *global, SpvDecoration kind)
{
    return decoration_find(&global->decorations, kind) != NULL;
}

static bool is_storage_buffer(const Global *global)
{
    return global->storage == SpvStorageClassStorageBuffer ||
           (global->storage == SpvStorageClassUniform && global->is_storage_buffer);
}

static SpvStorageClass storage_class_of(const Emitter *emitter, const Global *global)
{
    bool has_buffer_block = !spirv_is_at_least(emitter, 4) && !spirv_is_heap(global);
    return is_storage_buffer(global) && !has_buffer_block ? SpvStorageClassStorageBuffer
                                                          : global->storage;
}

static Form *block_form(Emitter *emitter, const Type *contents, const Place *place)
{
    const Global *global = place->global;
    Form *form = spirv_block_form(emitter, contents, global);
    bool is_buffer_block = place->storage == SpvStorageClassUniform && global->is_storage_buffer;
    spirv_decorate(emitter, form->id, NO_MEMBER,
                   WORDS(is_buffer_block ? SpvDecorationBufferBlock : SpvDecorationBlock));
    /* Reflection libraries look for this on the members. */
    if (is_storage_buffer(global) && has_decoration(global, SpvDecorationNonWritable))
        for (uint32_t i = 0; i < form->count; i++)
            if (form->fields[i].form)
                spirv_decorate(emitter, form->id, (int32_t)form->fields[i].member,
                               WORDS(SpvDecorationNonWritable));
    return form;
}

static Form *handle_form(Emitter *emitter, const Type *type, SpvOp op)
{
    spirv_need(emitter, KIND_OP, op);
    Form *form = ARENA_NEW(emitter->arena, Form);
    form->type = type;
    form->id = spirv_declare(emitter, op, 0, NO_WORDS);
    return form;
}

static Form *descriptor_form(Emitter *emitter, const Type *type, const Place *place)
{
    Types *types = emitter->types;
    if (type->kind != TYPE_OBJECT)
        return block_form(emitter, type, place);
    switch (object_info[type->object].object_class) {
    case CLASS_NODE_RECORDS:
    case CLASS_NODE_OUTPUT:
        report_fatal(emitter->compilation, emitter->loc,
                     "only a node shader's parameter can bring in a '%s'",
                     type_name(emitter->arena, type));
    case CLASS_IMAGE:
        return spirv_image_form(emitter, type, place->global);
    case CLASS_SAMPLER:
        return handle_form(emitter, type, SpvOpTypeSampler);
    case CLASS_ACCELERATION_STRUCTURE:
        return handle_form(emitter, type, SpvOpTypeAccelerationStructureKHR);
    case CLASS_STRUCTURED:
        return block_form(emitter, type_array(types, type->element, 0), place);
    case CLASS_BYTE_ADDRESS:
        return block_form(emitter, type_array(types, type_scalar(types, SCALAR_UINT), 0), place);
    default:
        return block_form(emitter, type->element, place);
    }
}

static Form *descriptors_form(Emitter *emitter, Place *place)
{
    const Type *type = place->global->type;
    if (type->kind != TYPE_ARRAY)
        return descriptor_form(emitter, type, place);

    place->descriptors = type;
    Form *form = ARENA_NEW(emitter->arena, Form);
    *form = (Form){.kind = FORM_ARRAY, .type = type, .count = 1};
    for (; type->kind == TYPE_ARRAY; type = type->element)
        form->count *= type->length;
    form->element = descriptor_form(emitter, type, place);
    form->flags = form->element->flags;
    form->id =
        spirv_declare_array(emitter, form->element->id, spirv_array_length(emitter, form), 0);
    if (!form->count && !place->is_heap)
        spirv_need_capability(emitter, SpvCapabilityRuntimeDescriptorArray);
    return form;
}

static Form *contents_form(Emitter *emitter, Place *place)
{
    const Global *global = place->global;
    if (global->storage == SpvStorageClassNodePayloadAMDX)
        return spirv_edge_form(emitter, global);
    if (global->is_block || type_is_resources(global->type))
        return descriptors_form(emitter, place);
    bool is_varying =
        (global->storage == SpvStorageClassInput || global->storage == SpvStorageClassOutput) &&
        spirv_built_in(global) == NOT_BUILT_IN;
    return spirv_form(emitter, global->type, is_varying ? LAYOUT_VARYING : (uint32_t)global->layout,
                      global->majorness);
}

static void need_16_bit_storage(Emitter *emitter, const Global *global)
{
    if (is_storage_buffer(global))
        spirv_need_capability(emitter, SpvCapabilityStorageBuffer16BitAccess);
    else if (global->storage == SpvStorageClassUniform)
        spirv_need_capability(emitter, SpvCapabilityUniformAndStorageBuffer16BitAccess);
    else if (global->storage == SpvStorageClassPushConstant)
        spirv_need_capability(emitter, SpvCapabilityStoragePushConstant16);
    else if (global->storage == SpvStorageClassInput || global->storage == SpvStorageClassOutput)
        spirv_need_capability(emitter, SpvCapabilityStorageInputOutput16);
}

static bool has_stage_in(const Emitter *emitter, Stage first, Stage last)
{
    const Interface *interface = emitter->module->interface;
    VEC_EACH (i, interface->entry_points) {
        Stage stage = interface->entry_points.items[i]->stage;
        if (stage >= first && stage <= last)
            return true;
    }
    return false;
}

static void need_built_in(Emitter *emitter, SpvBuiltIn built_in)
{
    bool is_layer = built_in == SpvBuiltInLayer;
    if ((is_layer || built_in == SpvBuiltInViewportIndex) &&
        has_stage_in(emitter, STAGE_VERTEX, STAGE_DOMAIN)) {
        SpvCapability core = is_layer ? SpvCapabilityShaderLayer : SpvCapabilityShaderViewportIndex;
        spirv_need_capability(emitter, spirv_is_at_least(emitter, 5)
                                           ? core
                                           : SpvCapabilityShaderViewportIndexLayerEXT);
    } else {
        spirv_need(emitter, KIND_BUILT_IN, built_in);
    }
}

/* Whether it can change while an invocation runs. */
static bool is_volatile_built_in(const Emitter *emitter, int32_t built_in)
{
    switch (built_in) {
    case SpvBuiltInSubgroupSize:
    case SpvBuiltInSubgroupLocalInvocationId:
    case SpvBuiltInSubgroupEqMask:
    case SpvBuiltInSubgroupGeMask:
    case SpvBuiltInSubgroupGtMask:
    case SpvBuiltInSubgroupLeMask:
    case SpvBuiltInSubgroupLtMask:
    case SpvBuiltInSMIDNV:
    case SpvBuiltInWarpIDNV:
        return has_stage_in(emitter, STAGE_RAY_GENERATION, STAGE_CALLABLE);
    case SpvBuiltInRayTmaxKHR:
        return has_stage_in(emitter, STAGE_INTERSECTION, STAGE_INTERSECTION);
    case SpvBuiltInHelperInvocation:
        return spirv_is_at_least(emitter, 6);
    default:
        return false;
    }
}

static void decorate_variable(Emitter *emitter, Place *place)
{
    const Global *global = place->global;
    Id id = place->pointer.id;
    int32_t built_in = spirv_built_in(global);
    if (built_in != NOT_BUILT_IN)
        need_built_in(emitter, (SpvBuiltIn)built_in);
    else
        spirv_decorate_if_relaxed(emitter, id, NO_MEMBER, global->type);

    /* The Vulkan memory model marks accesses with these two, not variables. */
    place->is_coherent = has_decoration(global, SpvDecorationCoherent);
    place->is_volatile =
        has_decoration(global, SpvDecorationVolatile) || is_volatile_built_in(emitter, built_in);
    if (place->is_coherent && !emitter->has_vulkan_memory_model)
        spirv_decorate(emitter, id, NO_MEMBER, WORDS(SpvDecorationCoherent));
    if (place->is_volatile && !emitter->has_vulkan_memory_model)
        spirv_decorate(emitter, id, NO_MEMBER, WORDS(SpvDecorationVolatile));

    VEC_EACH (i, global->decorations) {
        const Decoration *decoration = &global->decorations.items[i];
        if (decoration->kind != SpvDecorationCoherent && decoration->kind != SpvDecorationVolatile)
            spirv_apply_decoration(emitter, id, NO_MEMBER, decoration);
    }
    if (global->source)
        spirv_apply_attributes(emitter, 0, NO_MEMBER, global->source->attributes);
    if (place->storage == SpvStorageClassPrivate)
        spirv_decorate_aliasing(emitter, id, place->form, global->source);
}

void spirv_decorate_aliasing(Emitter *emitter, Id id, const Form *form, const Variable *source)
{
    while (form->kind == FORM_ARRAY)
        form = form->element;
    if (form->kind != FORM_POINTER)
        return;
    bool is_aliased = !source || attribute_find(source->attributes, ATTRIBUTE_ALIASED_POINTER);
    spirv_decorate(emitter, id, NO_MEMBER,
                   WORDS(is_aliased ? SpvDecorationAliasedPointer : SpvDecorationRestrictPointer));
}

static void link_counter(Emitter *emitter, Id buffer, Id counter)
{
    spirv_need(emitter, KIND_DECORATION, SpvDecorationCounterBuffer);
    spirv_write(emitter, SECTION_DECORATIONS, SpvOpDecorateId,
                WORDS(buffer, SpvDecorationCounterBuffer, counter));
}

static void declare_variable(Emitter *emitter, Place *place)
{
    Global *global = place->global;
    spirv_check_limit(emitter, ++emitter->global_count, SPIRV_MAX_GLOBALS, "global variables");
    place->storage = storage_class_of(emitter, global);
    spirv_need(emitter, KIND_STORAGE_CLASS, place->storage);
    if (place->storage == SpvStorageClassStorageBuffer && !spirv_is_at_least(emitter, 3))
        spirv_need_extension(emitter, "SPV_KHR_storage_buffer_storage_class", "StorageBuffer");
    place->is_heap = spirv_is_heap(global);
    place->form = contents_form(emitter, place);
    if (place->form->flags & FORM_HOLDS_16_BITS)
        need_16_bit_storage(emitter, global);

    if (spirv_is_node_output(global))
        return;
    if (place->is_heap) {
        place->pointer.id = spirv_heap_variable(emitter, global);
        return;
    }

    /* A decoration's operand must be declared before its target. */
    bool names_counter = global->counter && emitter->options->reflect_decorations;
    Id counter = names_counter ? spirv_variable(emitter, global->counter)->pointer.id : 0;
    Id type = spirv_pointer_type(emitter, place->form, place->storage);
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, place->storage);
    if (global->lowered && global->lowered->op == IR_GLOBAL)
        spirv_push_operands(emitter, global->lowered, 0);
    place->pointer.id =
        spirv_define_pushed(emitter, SECTION_DECLARATIONS, SpvOpVariable, type, base);
    spirv_name(emitter, place->pointer.id, NO_MEMBER, global->name);
    decorate_variable(emitter, place);
    if (counter)
        link_counter(emitter, place->pointer.id, counter);
    if (emitter->debug)
        spirv_debug_global(emitter, global, place->pointer.id);
}

/* A built-in integer input must be Flat in a pixel shader and must not be in a vertex shader, so a
 * library with both declares it twice. */
static uint64_t variable_key(const Emitter *emitter, const Global *global)
{
    const EntryPoint *entry = emitter->function ? emitter->function->entry_point : NULL;
    bool is_twin = global->storage == SpvStorageClassInput && entry &&
                   entry->stage == STAGE_PIXEL && spirv_built_in(global) != NOT_BUILT_IN &&
                   has_stage_in(emitter, STAGE_VERTEX, STAGE_VERTEX);
    return pointer_key(global) + is_twin;
}

Place *spirv_variable(Emitter *emitter, Global *global)
{
    uint64_t key = variable_key(emitter, global);
    Place *place = map_get(&emitter->places, key);
    if (place)
        return place;
    place = ARENA_NEW(emitter->arena, Place);
    place->root = place;
    place->global = global;
    map_put(emitter->arena, &emitter->places, key, place);

    SourceLoc use = emitter->loc;
    emitter->loc = global->loc ? global->loc : use;
    declare_variable(emitter, place);
    emitter->loc = use;
    return place;
}

void spirv_declare_preserved(Emitter *emitter)
{
    const Interface *interface = emitter->module->interface;
    VEC_EACH (i, interface->globals) {
        Global *global = interface->globals.items[i];
        if (global->is_preserved && global->is_spec_constant)
            spirv_spec_constant(emitter, global);
        else if (global->is_preserved)
            spirv_variable(emitter, global);
    }
}

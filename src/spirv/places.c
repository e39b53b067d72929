/* Follows pointers and resources back to their variables, and writes their access chains. */
#include "spirv/places.h"

typedef struct {
    uint16_t dynamic, non_uniform; /* SpvCapability */
} IndexingCapabilities;

#define INDEXING(kind)                                                                             \
    (IndexingCapabilities)                                                                         \
    {                                                                                              \
        SpvCapability##kind##ArrayDynamicIndexing, SpvCapability##kind##ArrayNonUniformIndexing    \
    }

static IndexingCapabilities indexing_capabilities(const Place *array)
{
    const Global *global = array->root->global;
    if (array->storage != SpvStorageClassUniformConstant)
        return array->storage == SpvStorageClassStorageBuffer || global->is_storage_buffer
                   ? INDEXING(StorageBuffer)
                   : INDEXING(UniformBuffer);
    const ObjectInfo *info = &object_info[type_without_arrays(global->type)->object];
    bool is_writable = info->flags & OBJECT_IS_WRITABLE;
    if (info->object_class == CLASS_ACCELERATION_STRUCTURE)
        return (IndexingCapabilities){SpvCapabilityShader, SpvCapabilityShaderNonUniform};
    if (info->dimension == SpvDimBuffer)
        return is_writable ? INDEXING(StorageTexelBuffer) : INDEXING(UniformTexelBuffer);
    if (info->dimension == SpvDimSubpassData)
        return INDEXING(InputAttachment);
    return is_writable ? INDEXING(StorageImage) : INDEXING(SampledImage);
}

static Place *new_step(Emitter *emitter, Place *base, Form *form)
{
    Place *place = ARENA_NEW(emitter->arena, Place);
    place->root = base->root;
    place->base = base;
    place->form = form;
    place->storage = base->storage;
    place->alignment = base->alignment;
    place->is_non_uniform = base->is_non_uniform;
    return place;
}

static void move_by(Place *place, uint32_t offset)
{
    uint32_t bits = place->alignment | offset;
    place->alignment = bits & (0 - bits);
}

static Place *step_to_field(Emitter *emitter, Place *base, uint32_t index)
{
    const FormField *field = &base->form->fields[index];
    if (!field->form)
        report_fatal(emitter->compilation, emitter->loc,
                     "a resource cannot be read from a buffer's memory");
    Place *place = new_step(emitter, base, field->form);
    place->member = field->member;
    move_by(place, field->offset);
    return place;
}

static void note_descriptor_index(Emitter *emitter, Place *place, const Inst *index)
{
    /* Every index into a heap may be non-uniform. */
    if (inst_is_interned(index) || place->root->is_heap)
        return;
    IndexingCapabilities capabilities = indexing_capabilities(place);
    if (spirv_is_non_uniform(emitter, index)) {
        place->is_non_uniform = true;
        spirv_need_capability(emitter, capabilities.non_uniform);
        return;
    }
    /* The later of these come from an extension that the shader may not otherwise need. */
    if (capabilities.dynamic < SpvCapabilityShaderNonUniform || spirv_is_at_least(emitter, 5))
        spirv_need_capability(emitter, capabilities.dynamic);
}

static Place *step_to_part(Emitter *emitter, Place *base, Inst *index)
{
    if (base->form->kind == FORM_STRUCT)
        return step_to_field(emitter, base, (uint32_t)index->value.u);
    if (!base->form->element)
        return base; /* The one component of a scalar. */

    Place *place = new_step(emitter, base, base->form->element);
    place->index = index;
    move_by(place, base->form->stride ? base->form->stride : place->form->widest_scalar);
    if (base->descriptors) {
        place->scale = base->base ? base->descriptors->length : 0;
        if (base->descriptors->element->kind == TYPE_ARRAY) {
            place->descriptors = base->descriptors->element;
            place->form = base->form;
        }
        note_descriptor_index(emitter, place, index);
    }
    return place;
}

static Place *step_to_contents(Emitter *emitter, Place *buffer)
{
    bool is_wrapper = buffer->form->kind == FORM_STRUCT && buffer->form->type->kind != TYPE_STRUCT;
    return is_wrapper ? step_to_field(emitter, buffer, 0) : buffer;
}

/* The counter that has the same indices as a buffer. */
static Place *counter_of(Emitter *emitter, Place *buffer)
{
    if (buffer->base)
        return step_to_part(emitter, counter_of(emitter, buffer->base), buffer->index);
    if (!buffer->global->counter || buffer->is_heap)
        report_fatal(emitter->compilation, emitter->loc, "'%s' has no counter",
                     buffer->global->name);
    return spirv_variable(emitter, buffer->global->counter);
}

/* A pointer that is a value: a local, a parameter, or the result of an instruction. */
static Place *new_root(Emitter *emitter, const Inst *inst)
{
    const Type *type = inst->type;
    if (!inst->mark ||
        (type->kind != TYPE_POINTER && !type_is_object_of(type, CLASS_BUFFER_POINTER)))
        report_fatal(emitter->compilation, emitter->loc,
                     "cannot tell which resource this is: it must be a global one, or an element "
                     "of a global array");
    Place *place = ARENA_NEW(emitter->arena, Place);
    place->root = place;
    place->pointer.id = inst->mark;
    place->form = spirv_value_form(emitter, type)->element;
    place->storage = type->kind == TYPE_POINTER ? (SpvStorageClass)type->length
                                                : SpvStorageClassPhysicalStorageBuffer;
    if (inst->op == SpvOpCopyObject)
        type = inst->operands[0]->type;
    bool is_aligned = type_is_object_of(type, CLASS_BUFFER_POINTER) && type->length;
    place->alignment = is_aligned ? type->length : place->form->widest_scalar;
    return place;
}

static Place *find_place(Emitter *emitter, Inst *inst)
{
    if (inst->op == IR_NON_UNIFORM)
        return spirv_place(emitter, inst->operands[0]);
    if (!op_makes_place(inst->op))
        return new_root(emitter, inst);
    Place *base = spirv_place(emitter, inst->operands[0]);
    if (inst->op == IR_BUFFER_DATA)
        return step_to_contents(emitter, base);
    if (inst->op == IR_BUFFER_COUNTER)
        return step_to_field(emitter, counter_of(emitter, base), 0);
    for (uint32_t i = 1; i < inst->count; i++)
        base = step_to_part(emitter, base, inst->operands[i]);
    return base;
}

Place *spirv_place(Emitter *emitter, Inst *inst)
{
    if (inst->op == IR_GLOBAL || inst->op == IR_RESOURCE)
        return spirv_variable(emitter, inst->global);
    Place *place = map_get(&emitter->places, pointer_key(inst));
    if (!place) {
        place = find_place(emitter, inst);
        map_put(emitter->arena, &emitter->places, pointer_key(inst), place);
    }
    return place;
}

static bool is_constant_step(const Place *place, uint32_t *value)
{
    if (place->index->op != IR_CONSTANT || (place->scale && !is_constant_step(place->base, value)))
        return false;
    *value = *value * place->scale + (uint32_t)place->index->value.u;
    return true;
}

static Id flat_index(Emitter *emitter, const Place *place)
{
    uint32_t constant = 0;
    if (is_constant_step(place, &constant))
        return spirv_uint(emitter, constant);
    Id type = spirv_scalar_type(emitter, SCALAR_UINT);
    Id index = spirv_value(emitter, place->index);
    if (scalar_info[place->index->type->scalar].bits != 32)
        index = spirv_compute(emitter, SpvOpUConvert, type, WORDS(index));
    if (!place->scale)
        return index;
    Id outer = flat_index(emitter, place->base);
    outer =
        spirv_compute(emitter, SpvOpIMul, type, WORDS(outer, spirv_uint(emitter, place->scale)));
    return spirv_compute(emitter, SpvOpIAdd, type, WORDS(outer, index));
}

static void push_steps(Emitter *emitter, Place *place)
{
    if (!place->base) {
        spirv_push(emitter, place->pointer.id);
    } else if (place->base->is_heap) {
        spirv_push(emitter, spirv_pointer(emitter, place));
    } else if (place->scale) {
        spirv_push(emitter, place->root->pointer.id);
        spirv_push(emitter, flat_index(emitter, place));
    } else {
        push_steps(emitter, place->base);
        spirv_push(emitter, place->index ? spirv_value(emitter, place->index)
                                         : spirv_uint(emitter, place->member));
    }
}

static Id write_access_chain(Emitter *emitter, Place *place)
{
    Id type = spirv_pointer_type(emitter, place->form, place->storage);
    uint32_t base = emitter->operands.count;
    push_steps(emitter, place);
    return spirv_define_pushed(emitter, SECTION_CODE, SpvOpAccessChain, type, base);
}

Id spirv_pointer(Emitter *emitter, Place *place)
{
    Place *root = place->root;
    if (root->global && root->visitor != emitter->usage) {
        root->visitor = emitter->usage;
        VEC_PUSH(emitter->arena, emitter->usage->variables, root);
    }
    if (place == root || place_can_reuse(emitter, place, place->pointer))
        return place->pointer.id;

    Id id = place->base->is_heap ? spirv_write_heap_pointer(emitter, place)
                                 : write_access_chain(emitter, place);
    if (place->is_non_uniform)
        spirv_decorate_non_uniform(emitter, id);
    place->pointer = (LocalId){id, emitter->block};
    return id;
}

Id spirv_handle(Emitter *emitter, Place *place)
{
    if (place_can_reuse(emitter, place, place->handle))
        return place->handle.id;
    Id id =
        spirv_compute(emitter, SpvOpLoad, place->form->id, WORDS(spirv_pointer(emitter, place)));
    if (place->is_non_uniform)
        spirv_decorate_non_uniform(emitter, id);
    place->handle = (LocalId){id, emitter->block};
    return id;
}

Id spirv_write_buffer_length(Emitter *emitter, Inst *inst)
{
    Id buffer = spirv_pointer(emitter, spirv_place(emitter, inst->operands[0]));
    return spirv_compute(emitter, SpvOpArrayLength, spirv_scalar_type(emitter, SCALAR_UINT),
                         WORDS(buffer, 0));
}

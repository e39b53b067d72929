/* Image types, and the instructions whose first operand is an image. */
#include "spirv/places.h"

/* By the number of components: 1, 2 and 4. */
static const uint8_t formats[SCALAR_KIND_COUNT][3] = {
    [SCALAR_INT] = {SpvImageFormatR32i, SpvImageFormatRg32i, SpvImageFormatRgba32i},
    [SCALAR_UINT] = {SpvImageFormatR32ui, SpvImageFormatRg32ui, SpvImageFormatRgba32ui},
    [SCALAR_FLOAT] = {SpvImageFormatR32f, SpvImageFormatRg32f, SpvImageFormatRgba32f},
    [SCALAR_INT64] = {SpvImageFormatR64i},
    [SCALAR_UINT64] = {SpvImageFormatR64ui},
    [SCALAR_HALF] = {SpvImageFormatR16f, SpvImageFormatRg16f, SpvImageFormatRgba16f},
    [SCALAR_MIN10FLOAT] = {SpvImageFormatR16f, SpvImageFormatRg16f, SpvImageFormatRgba16f},
    [SCALAR_MIN16FLOAT] = {SpvImageFormatR16f, SpvImageFormatRg16f, SpvImageFormatRgba16f},
    [SCALAR_MIN12INT] = {SpvImageFormatR16i, SpvImageFormatRg16i, SpvImageFormatRgba16i},
    [SCALAR_MIN16INT] = {SpvImageFormatR16i, SpvImageFormatRg16i, SpvImageFormatRgba16i},
    [SCALAR_MIN16UINT] = {SpvImageFormatR16ui, SpvImageFormatRg16ui, SpvImageFormatRgba16ui},
};

/* Vulkan samples no narrower numbers than 32 bits. Other environments keep a buffer's halves. */
static ScalarKind sampled_scalar(const Emitter *emitter, const Type *image)
{
    if (!emitter->options->vulkan_version && image->object == OBJECT_BUFFER &&
        image_texel_scalar(image) == SCALAR_FLOAT16)
        return SCALAR_FLOAT16;
    const ScalarInfo *info = &scalar_info[image_texel_scalar(image)];
    if (info->bits == 64)
        return info->stored_as;
    if (info->is_float)
        return SCALAR_FLOAT;
    return info->is_signed ? SCALAR_INT : SCALAR_UINT;
}

static SpvImageFormat image_format(const Emitter *emitter, const Type *image, const Global *global)
{
    if (global->format != SpvImageFormatUnknown ||
        (global->source && attribute_find(global->source->attributes, ATTRIBUTE_IMAGE_FORMAT)))
        return global->format;
    const ObjectInfo *info = &object_info[image->object];
    bool has_format = info->flags & OBJECT_IS_WRITABLE || info->dimension == SpvDimBuffer;
    if (!has_format || emitter->options->unknown_image_format)
        return SpvImageFormatUnknown;

    uint32_t count = image->element ? image->element->components : 4;
    if (!count || count > 4 || (count == 3 && !emitter->rules->widens_three_component_formats))
        return SpvImageFormatUnknown;
    ScalarKind scalar = image_texel_scalar(image);
    if (!emitter->rules->narrows_min_precision_formats)
        scalar = scalar_info[scalar].stored_as;
    return formats[scalar][count > 2 ? 2 : count - 1];
}

static void need_image(Emitter *emitter, const ObjectInfo *info, ScalarKind sampled)
{
    bool is_storage = info->flags & OBJECT_IS_WRITABLE;
    bool is_arrayed = info->flags & OBJECT_IS_ARRAYED;
    if (info->dimension == SpvDim1D)
        spirv_need_capability(emitter, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    else if (info->dimension == SpvDimBuffer)
        spirv_need_capability(emitter,
                              is_storage ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    else if (info->dimension == SpvDimSubpassData)
        spirv_need_capability(emitter, SpvCapabilityInputAttachment);
    else if (info->dimension == SpvDimCube && is_arrayed && emitter->rules->declares_cube_arrays)
        spirv_need_capability(emitter, SpvCapabilitySampledCubeArray);

    if (is_storage && info->flags & OBJECT_IS_MULTISAMPLED) {
        spirv_need_capability(emitter, SpvCapabilityStorageImageMultisample);
        if (is_arrayed)
            spirv_need_capability(emitter, SpvCapabilityImageMSArray);
    }
    if (sampled == SCALAR_INT64 || sampled == SCALAR_UINT64)
        spirv_need_capability(emitter, SpvCapabilityInt64ImageEXT);
}

Form *spirv_image_form(Emitter *emitter, const Type *type, const Global *global)
{
    enum { WITH_SAMPLER = 1, WITHOUT_SAMPLER = 2 };
    const ObjectInfo *info = &object_info[type->object];
    ScalarKind sampled = sampled_scalar(emitter, type);
    SpvImageFormat format = image_format(emitter, type, global);
    if (sampled == SCALAR_DOUBLE)
        report_error(emitter->compilation, emitter->loc, "Vulkan has no images of doubles");
    need_image(emitter, info, sampled);
    spirv_need(emitter, KIND_IMAGE_FORMAT, format);

    bool is_read = info->flags & OBJECT_IS_WRITABLE || info->dimension == SpvDimSubpassData;
    Form *image = ARENA_NEW(emitter->arena, Form);
    image->type = type;
    image->id = spirv_declare(
        emitter, SpvOpTypeImage, 0,
        WORDS(spirv_scalar_type(emitter, sampled), info->dimension, emitter->rules->image_depth,
              (info->flags & OBJECT_IS_ARRAYED) != 0, (info->flags & OBJECT_IS_MULTISAMPLED) != 0,
              is_read ? WITHOUT_SAMPLER : WITH_SAMPLER, format));
    if (is_read || info->dimension == SpvDimBuffer ||
        !(global->is_combined || info->flags & OBJECT_IS_COMBINED))
        return image;

    Form *combined = ARENA_NEW(emitter->arena, Form);
    *combined = (Form){.type = type, .element = image};
    combined->id = spirv_declare(emitter, SpvOpTypeSampledImage, 0, WORDS(image->id));
    return combined;
}

static Id plain_image(Emitter *emitter, Place *place)
{
    Id handle = spirv_handle(emitter, place);
    if (!place->form->element)
        return handle;
    if (!place_can_reuse(emitter, place, place->image)) {
        Id id = spirv_compute(emitter, SpvOpImage, place->form->element->id, WORDS(handle));
        if (place->is_non_uniform)
            spirv_decorate_non_uniform(emitter, id);
        place->image = (LocalId){id, emitter->block};
    }
    return place->image.id;
}

Id spirv_sampled_image(Emitter *emitter, Inst *inst)
{
    if (inst->op != SpvOpSampledImage)
        return spirv_handle(emitter, spirv_place(emitter, inst));

    Place *image = spirv_place(emitter, inst->operands[0]);
    const Inst *root = inst->operands[1];
    while (root->op == IR_INDEX || root->op == IR_NON_UNIFORM)
        root = root->operands[0];
    if (image->form->element && root->op == IR_RESOURCE && root->global->is_combined)
        return spirv_handle(emitter, image);

    Place *sampler = spirv_place(emitter, inst->operands[1]);
    if (image->sampler == sampler && image->sampled.block == emitter->block)
        return image->sampled.id;
    const Form *form = image->form->element ? image->form->element : image->form;
    Id type = spirv_declare(emitter, SpvOpTypeSampledImage, 0, WORDS(form->id));
    Id image_id = plain_image(emitter, image);
    Id id = spirv_compute(emitter, SpvOpSampledImage, type,
                          WORDS(image_id, spirv_handle(emitter, sampler)));
    if (image->is_non_uniform || sampler->is_non_uniform)
        spirv_decorate_non_uniform(emitter, id);
    image->sampler = sampler;
    image->sampled = (LocalId){id, emitter->block};
    return id;
}

static bool takes_sampler(IrOp op)
{
    return (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageDrefGather &&
            op != SpvOpImageFetch) ||
           (op >= SpvOpImageSparseSampleImplicitLod && op <= SpvOpImageSparseDrefGather &&
            op != SpvOpImageSparseFetch) ||
           op == SpvOpImageQueryLod;
}

bool spirv_is_image_op(IrOp op)
{
    return (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageQuerySamples) ||
           (op >= SpvOpImageSparseSampleImplicitLod && op <= SpvOpImageSparseDrefGather) ||
           op == SpvOpImageSparseRead || op == SpvOpImageTexelPointer;
}

/* Adds to a read or write of a storage image, whose operands are pushed from `base`. */
static void finish_texel_access(Emitter *emitter, const Inst *inst, const Place *image,
                                uint32_t base)
{
    const Type *type = image->form->type;
    bool is_write = inst->op == SpvOpImageWrite;
    if (object_info[type->object].dimension != SpvDimSubpassData &&
        image_format(emitter, type, image->root->global) == SpvImageFormatUnknown)
        spirv_need_capability(emitter, is_write ? SpvCapabilityStorageImageWriteWithoutFormat
                                                : SpvCapabilityStorageImageReadWithoutFormat);

    if (!emitter->has_vulkan_memory_model || !image->root->is_coherent)
        return;
    uint32_t mask_at = is_write ? 3 : 2;
    if (inst->count == mask_at)
        spirv_push(emitter, 0);
    emitter->operands.items[base + mask_at] |=
        SpvImageOperandsNonPrivateTexelMask |
        (is_write ? SpvImageOperandsMakeTexelAvailableMask : SpvImageOperandsMakeTexelVisibleMask);
    spirv_push(emitter, spirv_uint(emitter, SpvScopeQueueFamily));
}

static void check_atomic_format(Emitter *emitter, const Place *image)
{
    const Global *global = image->root->global;
    SpvImageFormat format = image_format(emitter, image->form->type, global);
    if (emitter->options->vulkan_version &&
        format != formats[sampled_scalar(emitter, image->form->type)][0])
        report_error(emitter->compilation, global->loc ? global->loc : emitter->loc,
                     "an atomic operation needs an image format with one 32-bit or 64-bit "
                     "component, but that of '%s' is %s",
                     global->name, spirv_enumerant_name(KIND_IMAGE_FORMAT, format));
}

Id spirv_write_image_op(Emitter *emitter, Inst *inst)
{
    SpvOp op = inst->op;
    Inst *source = inst->operands[0];
    Place *image =
        spirv_place(emitter, source->op == SpvOpSampledImage ? source->operands[0] : source);
    if (op == SpvOpImage)
        return plain_image(emitter, image);
    if (op == SpvOpImageTexelPointer)
        check_atomic_format(emitter, image);
    if (op == SpvOpImageTexelPointer && image->root->is_heap)
        return spirv_write_heap_texel_pointer(emitter, inst, image);

    uint32_t base = emitter->operands.count;
    if (op == SpvOpImageTexelPointer)
        spirv_push(emitter, spirv_pointer(emitter, image));
    else if (takes_sampler(inst->op))
        spirv_push(emitter, spirv_sampled_image(emitter, source));
    else
        spirv_push(emitter, plain_image(emitter, image));
    spirv_push_operands(emitter, inst, 1);
    if (op == SpvOpImageRead || op == SpvOpImageSparseRead || op == SpvOpImageWrite)
        finish_texel_access(emitter, inst, image, base);

    if (op == SpvOpImageWrite) {
        spirv_write_pushed(emitter, SECTION_CODE, op, base);
        return 0;
    }
    Id type = spirv_type(emitter, inst->type);
    if (op == SpvOpImageFetch && sampled_scalar(emitter, image->form->type) == SCALAR_FLOAT16) {
        Id halves = spirv_type(emitter, type_vector(emitter->types, SCALAR_FLOAT16, 4));
        return spirv_compute(emitter, SpvOpFConvert, type,
                             WORDS(spirv_define_pushed(emitter, SECTION_CODE, op, halves, base)));
    }
    Id id = spirv_define_pushed(emitter, SECTION_CODE, op, type, base);
    if (op == SpvOpImageTexelPointer && image->is_non_uniform)
        spirv_decorate_non_uniform(emitter, id);
    return id;
}

/* Sampling, gathering, reading and writing texels. A method's arguments are sorted by their roles
 * in its signature into an Access, from which one function writes every kind of instruction. */
#include "lower/intrinsic.h"

/* Absent parts are null. */
typedef struct {
    const Type *type; /* The image's. */
    Inst *image, *sampler, *coordinate;
    Inst *reference; /* Or a gather's component, or the texel to write. */
    Inst *bias, *level, *gradients[2], *offsets[4], *constant_offsets, *sample, *clamp;
    uint32_t status; /* The index of that argument, or 0. */
} Access;

static void set_next(Inst **list, Inst *value)
{
    while (*list)
        list++;
    *list = value;
}

static void set_role(const Use *use, Access *access, Form role, uint32_t argument)
{
    Inst *value = use->values[argument];
    switch (role) {
    case FORM_SAMPLER:
    case FORM_COMPARER:
    case FORM_ANY_SAMPLER:
        access->sampler = value;
        break;
    case FORM_REFERENCE:
        access->reference = value;
        break;
    case FORM_BIAS:
        access->bias = value;
        break;
    case FORM_LEVEL:
    case FORM_MIP:
        access->level = value;
        break;
    case FORM_GRADIENT:
        set_next(access->gradients, value);
        break;
    case FORM_OFFSET:
        set_next(access->offsets, value);
        break;
    case FORM_SAMPLE_INDEX:
        access->sample = value;
        break;
    case FORM_CLAMP:
        access->clamp = value;
        break;
    case FORM_STATUS:
        access->status = argument;
        break;
    default:
        access->coordinate = value;
    }
}

/* The image is argument 0, which only a function's signature lists. */
static Access sort_arguments(const Use *use)
{
    Access access = {.type = use->subject, .image = use->values[0]};
    const uint16_t *parameter = use->row->signature + (use->row->owner == OWNER_NONE);
    for (uint32_t i = 1; i < use->count; i++) {
        parameter = intrinsic_parameter(parameter + 1, use->subject);
        set_role(use, &access, parameter_form(*parameter), i);
    }
    return access;
}

static Inst *sampled_image(const Use *use, const Access *access)
{
    if (!access->sampler)
        return access->image;
    Type pattern = {.kind = TYPE_SAMPLED_IMAGE, .element = access->type};
    return EMIT(use, SpvOpSampledImage, type_intern(use->lowering->types, pattern), access->image,
                access->sampler);
}

/* Vulkan's images give 32-bit components, or 64-bit integers. */
static const Type *texel_vector(const Use *use, const Type *image, uint32_t size)
{
    ScalarKind scalar = image_texel_scalar(image);
    const ScalarInfo *info = &scalar_info[scalar];
    if (scalar == SCALAR_BOOL || info->bits == 16)
        scalar = info->is_float ? SCALAR_FLOAT : info->is_signed ? SCALAR_INT : SCALAR_UINT;
    return use_type(use, scalar, size);
}

enum { MAX_IMAGE_OPERANDS = 12 };

static uint32_t list_operands(const Use *use, const Access *access, Inst **operands)
{
    /* In the order of their bits. */
    const struct {
        SpvImageOperandsMask mask;
        Inst *value;
    } optional[] = {
        {SpvImageOperandsBiasMask, access->bias},
        {SpvImageOperandsLodMask, access->level},
        {SpvImageOperandsGradMask, access->gradients[0]},
        {SpvImageOperandsGradMask, access->gradients[1]},
        {SpvImageOperandsOffsetMask, access->offsets[0]},
        {SpvImageOperandsConstOffsetsMask, access->constant_offsets},
        {SpvImageOperandsSampleMask, access->sample},
        {SpvImageOperandsMinLodMask, access->clamp},
    };
    uint32_t count = 0, mask = 0;
    operands[count++] = sampled_image(use, access);
    operands[count++] = access->coordinate;
    if (access->reference)
        operands[count++] = access->reference;
    uint32_t mask_index = count++;
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        if (optional[i].value) {
            mask |= optional[i].mask;
            operands[count++] = optional[i].value;
        }
    }
    operands[mask_index] = use_literal(use, mask);
    return mask ? count : mask_index;
}

static SpvOp sparse_opcode(SpvOp op)
{
    if (op == SpvOpImageRead)
        return SpvOpImageSparseRead;
    return op - SpvOpImageSampleImplicitLod + SpvOpImageSparseSampleImplicitLod;
}

/* Gives `size` components as the image has them. */
static Inst *read_image(const Use *use, const Access *access, SpvOp op, uint32_t size)
{
    Inst *operands[MAX_IMAGE_OPERANDS];
    uint32_t count = list_operands(use, access, operands);
    const Type *type = texel_vector(use, access->type, size);
    if (!access->status)
        return ir_add(use->builder, (IrOp)op, type, operands, count);
    type = use_pair_type(use, use_type(use, SCALAR_UINT, 1), type);
    Inst *pair = ir_add(use->builder, (IrOp)sparse_opcode(op), type, operands, count);
    use_output(use, access->status, ir_extract(use->builder, pair, 0));
    return ir_extract(use->builder, pair, 1);
}

/* As the type that the source sees, which may be shorter, narrower or a struct. */
static Inst *as_declared(const Use *use, Inst *texel, const Type *type)
{
    if (type->components > texel->type->components || !type->components)
        return lower_error(use->lowering, type, "'%s' does not fit a texel",
                           type_name(use->lowering->arena, type));
    texel = ir_prefix(use->builder, texel, type->components);
    return lower_convert(use->lowering, texel, texel->type, type);
}

static Inst *sample(const Use *use, Access *access)
{
    if (!access->level && !access->gradients[0] && use->rules->implicit_level_defaults &&
        !use_is_in(use, IN_PIXEL)) {
        access->level = use_number(use, use_type(use, SCALAR_FLOAT, 1), 0);
        access->bias = access->clamp = NULL;
    }
    bool is_explicit = access->level || access->gradients[0];
    Inst *texel;
    if (access->reference)
        texel = read_image(
            use, access,
            is_explicit ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleDrefImplicitLod, 1);
    else
        texel =
            read_image(use, access,
                       is_explicit ? SpvOpImageSampleExplicitLod : SpvOpImageSampleImplicitLod, 4);
    return as_declared(use, texel, use->type);
}

Inst *lower_sample(Use *use)
{
    Access access = sort_arguments(use);
    if (use->row->id == INTRINSIC_SAMPLE_CMP_LEVEL_ZERO)
        access.level = use_number(use, use_type(use, SCALAR_FLOAT, 1), 0);
    return sample(use, &access);
}

Inst *lower_dx9_sample(Use *use)
{
    if (!use->rules->has_dx9_sampling)
        return use_reject(use, "is from Direct3D 9; use a texture's Sample methods");
    if (type_is_object_of(use->subject, CLASS_SAMPLER))
        return use_reject(use, "needs a sampler that has its own texture, such as a sampler2D");
    Access access = sort_arguments(use);
    if (use->row->group == GROUP_DX9)
        return sample(use, &access);
    uint32_t size = image_dimension_count(access.type);
    Inst *last = use_component(use, access.coordinate, 3);
    access.coordinate = ir_prefix(use->builder, access.coordinate, size);
    if (use->row->group == GROUP_DX9_BIAS)
        access.bias = last;
    else if (use->row->group == GROUP_DX9_LEVEL)
        access.level = last;
    else
        access.coordinate = use_operate(use, OPERATOR_DIVIDE, access.coordinate,
                                        ir_splat(use->builder, last, size));
    return sample(use, &access);
}

static Inst *gather_with_offsets(const Use *use, Access *access, SpvOp op)
{
    Inst *offsets[4], *texels[4];
    bool are_constant = true;
    for (uint32_t i = 0; i < 4; i++) {
        offsets[i] = access->offsets[i];
        are_constant &= inst_is_constant(offsets[i]);
    }
    if (are_constant) {
        const Type *type = type_array(use->lowering->types, offsets[0]->type, 4);
        access->constant_offsets = ir_composite(use->lowering->module, type, offsets, 4);
        access->offsets[0] = NULL;
        return read_image(use, access, op, 4);
    }
    for (uint32_t i = 0; i < 4; i++) {
        access->offsets[0] = offsets[i];
        texels[i] = use_component(use, read_image(use, access, op, 4), i);
    }
    return use_vector(use, texels, 4);
}

Inst *lower_gather(Use *use)
{
    Access access = sort_arguments(use);
    SpvOp op = access.reference ? SpvOpImageDrefGather : SpvOpImageGather;
    if (!access.reference)
        access.reference = ir_int(use->lowering->module, use->row->code);
    else if (use->row->code != 0)
        return use_reject(use,
                          "has no equivalent in Vulkan, which compares only the red component");
    Inst *texels =
        access.offsets[1] ? gather_with_offsets(use, &access, op) : read_image(use, &access, op, 4);
    return as_declared(use, texels, use->type);
}

static Inst *load_texel(const Use *use, Access *access)
{
    const Type *type = access->type;
    bool is_read = image_is(type, OBJECT_IS_WRITABLE) ||
                   object_info[type->object].dimension == SpvDimSubpassData;
    if (image_has_levels(type) && !access->level)
        access->level = use_uint(use, 0);
    Inst *texel = read_image(use, access, is_read ? SpvOpImageRead : SpvOpImageFetch, 4);
    return as_declared(use, texel, type->element);
}

/* `image[coordinate]`. In a multisampled image, that is sample 0 unless the coordinate starts with
 * an index. */
static Access access_element(const Use *use, const Type *type, Inst *image, Inst *coordinate)
{
    static const uint8_t after_first[] = {1, 2, 3};
    Access access = {.type = type, .image = image, .coordinate = coordinate};
    if (!image_is(type, OBJECT_IS_MULTISAMPLED))
        return access;
    uint32_t size = image_size_count(type);
    access.sample = use_uint(use, 0);
    if (coordinate->type->components > size) {
        access.sample = use_component(use, coordinate, 0);
        access.coordinate = ir_swizzle(use->builder, coordinate, after_first, size);
    }
    return access;
}

Inst *image_texel_pointer(const Use *use, const Place *texel)
{
    Access access = access_element(use, texel->image_type, texel->inst, texel->index);
    const Type *type = type_pointer(use->lowering->types, use->subject->value, SpvStorageClassImage,
                                    LAYOUT_NONE, MAJOR_COLUMN);
    return EMIT(use, SpvOpImageTexelPointer, type, access.image, access.coordinate,
                access.sample ? access.sample : use_uint(use, 0));
}

Inst *lower_image_load(Lowering *lowering, const Type *type, Inst *image, Inst *coordinate)
{
    Use use = use_begin(lowering);
    Access access = access_element(&use, type, image, coordinate);
    return load_texel(&use, &access);
}

void lower_image_store(Lowering *lowering, const Type *type, Inst *image, Inst *coordinate,
                       Inst *value)
{
    Use use = use_begin(lowering);
    const Type *element = type->element;
    if (element->components < 1 || element->components > 4) {
        as_declared(&use, ir_zero(lowering->module, texel_vector(&use, type, 4)), element);
        return;
    }
    Access access = access_element(&use, type, image, coordinate);
    access.reference =
        lower_convert(lowering, value, element, texel_vector(&use, type, element->components));
    Inst *operands[MAX_IMAGE_OPERANDS];
    ir_add(use.builder, SpvOpImageWrite, NULL, operands, list_operands(&use, &access, operands));
}

static Inst *query_level(const Use *use, const Access *access)
{
    Inst *levels = EMIT(use, SpvOpImageQueryLod, use_type(use, SCALAR_FLOAT, 2),
                        sampled_image(use, access), access->coordinate);
    return use_component(use, levels, use->row->code);
}

static Inst *query_count(const Use *use, SpvOp op)
{
    return EMIT(use, (IrOp)op, use_type(use, SCALAR_UINT, 1), use->values[0]);
}

static void query_dimensions(const Use *use)
{
    const Type *image = use->subject;
    uint32_t count = image_size_count(image);
    const Type *type = use_type(use, SCALAR_UINT, count);
    uint32_t next = 1;
    Inst *size;
    if (image_has_levels(image)) {
        Inst *level = use->count > count + 1 ? lower_expr(use->lowering, use->arguments[next++])
                                             : use_uint(use, 0);
        size = EMIT(use, SpvOpImageQuerySizeLod, type, use->values[0], level);
    } else {
        size = EMIT(use, SpvOpImageQuerySize, type, use->values[0]);
    }
    for (uint32_t i = 0; i < count; i++)
        use_output(use, next++, use_component(use, size, i));
    if (next < use->count)
        use_output(use, next,
                   query_count(use, image_has_levels(image) ? SpvOpImageQueryLevels
                                                            : SpvOpImageQuerySamples));
}

/* Direct3D's standard patterns, in sixteenths of a pixel. That of N samples starts at index N. */
static const int8_t sample_positions[32][2] = {
    {0, 0},  {0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},
    {1, -3}, {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7},
    {1, 1},  {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},   {5, 3},  {3, -5},
    {-2, 6}, {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4},  {6, 7},  {-7, -8},
};

/* Vulkan cannot ask an image for its positions. Anything but a standard one is the centre. */
static Inst *standard_sample_position(const Use *use, Inst *index)
{
    Scalar scalars[2 * COUNT_OF(sample_positions)];
    for (size_t i = 0; i < COUNT_OF(sample_positions); i++)
        for (size_t axis = 0; axis < 2; axis++)
            scalars[2 * i + axis].f = sample_positions[i][axis] / 16.0;
    const Type *type = type_array(use->lowering->types, use->type, COUNT_OF(sample_positions));
    Inst *table = ir_constant_from(use->lowering->module, type, scalars);

    Inst *count = query_count(use, SpvOpImageQuerySamples);
    index = use_bitcast(use, index, SCALAR_UINT);
    Inst *exists = use_operate(use, OPERATOR_LESS, index, count);
    Inst *is_standard = use_operate(use, OPERATOR_LOGICAL_AND, exists,
                                    use_operate_by(use, OPERATOR_LESS_EQUAL, count, 16));
    index = use_operate(use, OPERATOR_ADD, count, index);
    return EMIT(use, IR_INDEX, use->type, table,
                ir_select(use->builder, is_standard, index, use_uint(use, 0)));
}

Inst *lower_image_method(Use *use)
{
    if (use->row->id == INTRINSIC_IMAGE_DIMENSIONS) {
        query_dimensions(use);
        return NULL;
    }
    Access access = sort_arguments(use);
    switch (use->row->id) {
    case INTRINSIC_CALCULATE_LOD:
    case INTRINSIC_CALCULATE_LOD_UNCLAMPED:
        return query_level(use, &access);
    case INTRINSIC_GET_SAMPLE_POSITION:
        return standard_sample_position(use, access.sample);
    case INTRINSIC_SUBPASS_LOAD:
        if (!use_is_in(use, IN_PIXEL))
            return use_reject_stage(use, IN_PIXEL);
        access.coordinate = use_number(use, use_type(use, SCALAR_INT, 2), 0);
        break;
    case INTRINSIC_IMAGE_LOAD:
        if (image_has_levels(access.type)) {
            uint32_t last = access.coordinate->type->components - 1;
            access.level = use_component(use, access.coordinate, last);
            access.coordinate = ir_prefix(use->builder, access.coordinate, last);
        }
        break;
    default:
        break;
    }
    return load_texel(use, &access);
}

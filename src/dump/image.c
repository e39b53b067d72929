/* Sampling, fetching and querying images, as the GLSL functions that do the same. */
#include "dump/describe.h"

enum { MAX_OFFSETS = 4 };

/* A call's arguments by their roles. Absent ones are null. */
typedef struct {
    Node *image, *sampler, *coordinate, *reference, *bias, *level, *sample, *clamp, *status;
    Node *gradients[2];
    Node *offsets[MAX_OFFSETS];
    uint32_t offset_count;
} ImageOperands;

static Node **operand_slot(ImageOperands *operands, Form form)
{
    switch (form) {
    case FORM_SAMPLER:
    case FORM_COMPARER:
    case FORM_ANY_SAMPLER:
        return &operands->sampler;
    case FORM_REFERENCE:
        return &operands->reference;
    case FORM_BIAS:
        return &operands->bias;
    case FORM_LEVEL:
    case FORM_MIP:
        return &operands->level;
    case FORM_SAMPLE_INDEX:
        return &operands->sample;
    case FORM_CLAMP:
        return &operands->clamp;
    case FORM_STATUS:
        return &operands->status;
    case FORM_GRADIENT:
        return &operands->gradients[operands->gradients[0] != NULL];
    case FORM_OFFSET:
        return &operands->offsets[operands->offset_count++];
    default:
        return &operands->coordinate;
    }
}

static ImageOperands describe_operands(Dumper *dumper, const Expr *call)
{
    const Intrinsic *intrinsic = call->call.intrinsic;
    Expr *const *arguments = call->call.arguments.items;
    ImageOperands operands = {.image = describe_expr(dumper, arguments[0])};
    const uint16_t *parameter = intrinsic->signature + (intrinsic->owner == OWNER_NONE ? 2 : 1);
    for (uint32_t i = 1; i < call->call.arguments.count; i++, parameter++) {
        parameter = intrinsic_parameter(parameter, arguments[0]->type);
        Form form = parameter_form(*parameter);
        *operand_slot(&operands, form) = form == FORM_MIP ? describe_integer(dumper, arguments[i])
                                                          : describe_expr(dumper, arguments[i]);
    }
    return operands;
}

static Node *combined_image(Dumper *dumper, const ImageOperands *operands)
{
    Node *image = operands->image;
    if (operands->reference && image->qualification)
        image->qualification->is_shadow = true;
    if (!operands->sampler)
        return image;
    const Type *type =
        type_intern(dumper->types, (Type){.kind = TYPE_SAMPLED_IMAGE, .element = image->type});
    Node *node = node_new(dumper, "Construct combined texture-sampler", type,
                          CHILDREN(image, operands->sampler));
    node->qualification =
        qualification_new(dumper, (Qualification){.is_shadow = operands->reference != NULL});
    return node;
}

/* GLSL's functions give four components, of which the texel's type takes the first. */
static Node *as_texel(Dumper *dumper, Node *operation, const Type *image, bool keeps_line)
{
    const Type *texel = operation->type;
    if (texel->components >= 4 && texel->kind != TYPE_STRUCT)
        return operation;
    operation->type = type_vector(dumper->types, image_texel_scalar(image), 4);
    return node_construct(dumper, texel,
                          CHILDREN(keeps_line ? operation : node_without_line(operation)));
}

static const char *image_label(Dumper *dumper, const char *stem, const ImageOperands *operands)
{
    const char *offsets = operands->offset_count > 1 ? "Offsets" : "Offset";
    return arena_format(dumper->arena, "%s%s%s%s", operands->status ? "sparse " : "", stem,
                        operands->offset_count ? offsets : "", operands->clamp ? "Clamp" : "");
}

/* The reference joins the coordinate if there is room. */
static Node *compared_coordinate(Dumper *dumper, ImageOperands *operands)
{
    Node *coordinate = operands->coordinate;
    if (!operands->reference)
        return coordinate;
    uint32_t size = coordinate->type->components;
    Node *node =
        node_construct(dumper, type_vector(dumper->types, SCALAR_FLOAT, size < 4 ? size + 1 : 4),
                       CHILDREN(coordinate));
    if (size < 4) {
        node_add(dumper, node, operands->reference);
        operands->reference = NULL;
    }
    return node;
}

/* A Direct3D 9 coordinate ends in the bias or the level. */
static void unpack_coordinate(Dumper *dumper, IntrinsicGroup group, ImageOperands *operands)
{
    if (group != GROUP_DX9_BIAS && group != GROUP_DX9_LEVEL)
        return;
    Node *packed = operands->coordinate;
    uint32_t size = image_dimension_count(operands->image->type);
    operands->coordinate = node_construct(
        dumper, type_scalar_or_vector(dumper->types, SCALAR_FLOAT, size), CHILDREN(packed));
    *(group == GROUP_DX9_BIAS ? &operands->bias : &operands->level) =
        node_component(dumper, packed, 3);
}

static Node *describe_sample(Dumper *dumper, const Expr *call)
{
    const Intrinsic *intrinsic = call->call.intrinsic;
    ImageOperands operands = describe_operands(dumper, call);
    unpack_coordinate(dumper, intrinsic->group, &operands);
    if (intrinsic->id == INTRINSIC_SAMPLE_CMP_LEVEL_ZERO)
        operands.level = node_number(dumper, call->type, 0);
    const char *stem = intrinsic->group == GROUP_DX9_PROJECTED ? "textureProj" : "texture";
    if (operands.level || operands.gradients[0])
        stem = operands.level ? "textureLod" : "textureGrad";

    bool compares = operands.reference;
    Node *image = combined_image(dumper, &operands);
    Node *coordinate = compared_coordinate(dumper, &operands);
    Node *node =
        node_new(dumper, image_label(dumper, stem, &operands), call->type,
                 CHILDREN(image, coordinate, operands.reference, operands.level,
                          operands.gradients[0], operands.gradients[1], operands.offsets[0],
                          operands.clamp, operands.bias, operands.status));
    return compares ? node : as_texel(dumper, node, operands.image->type, false);
}

/* Four offsets are one array. */
static Node *gather_offsets(Dumper *dumper, const ImageOperands *operands)
{
    Node *const *offsets = operands->offsets;
    if (operands->offset_count <= 1)
        return offsets[0];
    const Type *type = type_array(dumper->types, offsets[0]->type, MAX_OFFSETS);
    uint32_t size = offsets[0]->type->components;
    Scalar *scalars = ARENA_ARRAY(dumper->arena, Scalar, type->components);
    for (uint32_t i = 0; i < type->components; i++) {
        if (!node_is_constant(offsets[i / size]))
            return node_construct(dumper, type, offsets, MAX_OFFSETS);
        scalars[i] = offsets[i / size]->scalars[i % size];
    }
    return node_constant(dumper, type, scalars);
}

static Node *describe_gather(Dumper *dumper, const Expr *call)
{
    const Intrinsic *intrinsic = call->call.intrinsic;
    ImageOperands operands = describe_operands(dumper, call);
    bool names_channel =
        operands.reference ? intrinsic->code != 0 : intrinsic->id != INTRINSIC_GATHER;
    return node_new(dumper, image_label(dumper, "textureGather", &operands), call->type,
                    CHILDREN(combined_image(dumper, &operands), operands.coordinate,
                             operands.reference, gather_offsets(dumper, &operands),
                             names_channel ? node_int(dumper, intrinsic->code) : NULL,
                             operands.status));
}

static Node *describe_fetch(Dumper *dumper, const Type *texel, const ImageOperands *operands)
{
    const Type *image = operands->image->type;
    bool is_storage = image_is(image, OBJECT_IS_WRITABLE);
    return node_new(dumper,
                    image_label(dumper, is_storage ? "imageLoad" : "textureFetch", operands), texel,
                    CHILDREN(operands->image, operands->coordinate, operands->level,
                             operands->sample, operands->offsets[0], operands->status));
}

static Node *describe_load(Dumper *dumper, const Expr *call)
{
    static const uint8_t leading[] = {0, 1, 2};
    ImageOperands operands = describe_operands(dumper, call);
    if (call->call.intrinsic->id == INTRINSIC_IMAGE_LOAD &&
        image_has_levels(operands.image->type)) {
        uint32_t size = operands.coordinate->type->components - 1;
        operands.level = node_component(dumper, operands.coordinate, size);
        operands.coordinate = node_swizzle(dumper, operands.coordinate, leading, size);
    }
    Node *node = describe_fetch(dumper, call->type, &operands);
    const Type *image = operands.image->type;
    return image_is(image, OBJECT_IS_WRITABLE) ? node : as_texel(dumper, node, image, false);
}

Node *describe_texel(Dumper *dumper, const Expr *index)
{
    const Type *image = index->left->type;
    ImageOperands operands = {.image = describe_expr(dumper, index->left)};
    operands.coordinate = describe_integer(dumper, index->right);
    if (image_has_levels(image) || image_is(image, OBJECT_IS_MULTISAMPLED))
        operands.level = node_int(dumper, 0);
    return describe_fetch(dumper, index->type, &operands);
}

static Node *describe_level_of_detail(Dumper *dumper, const Expr *call)
{
    ImageOperands operands = describe_operands(dumper, call);
    Node *query = node_new(dumper, "textureQueryLod", call->type,
                           CHILDREN(combined_image(dumper, &operands), operands.coordinate));
    return node_component(dumper, node_without_line(query), call->call.intrinsic->code);
}

static Node *describe_subpass_load(Dumper *dumper, const Expr *call)
{
    ImageOperands operands = describe_operands(dumper, call);
    Node *node = node_new(dumper, operands.sample ? "subpassLoadMS" : "subpassLoad", call->type,
                          CHILDREN(operands.image, operands.sample));
    return as_texel(dumper, node, operands.image->type, true);
}

static Node *describe_dimensions(Dumper *dumper, const Expr *call)
{
    Expr *const *next = call->call.arguments.items, *const *end = next + call->call.arguments.count;
    Node *image = describe_expr(dumper, *next++), *level = NULL;
    uint32_t count = image_size_count(image->type);
    bool has_levels = image_has_levels(image->type);
    if (has_levels)
        level = next + count < end ? describe_expr(dumper, *next++) : node_int(dumper, 0);

    const Type *type = type_scalar_or_vector(dumper->types, SCALAR_UINT, count);
    const char *label =
        image_is(image->type, OBJECT_IS_WRITABLE) ? "imageQuerySize" : "textureSize";
    Node *size = node_temporary(dumper, "sizeQueryTemp", type);
    Node *sequence = node_sequence(
        dumper,
        CHILDREN(node_move(dumper, size, node_new(dumper, label, type, CHILDREN(image, level)))));
    for (uint32_t i = 0; next < end; i++) {
        Node *value = size;
        if (i >= count)
            value = node_new(dumper, has_levels ? "textureQueryLevels" : "imageQuerySamples",
                             type_scalar(dumper->types, SCALAR_UINT), CHILDREN(image));
        else if (count > 1)
            value = node_component(dumper, size, i);
        node_add(dumper, sequence, node_move(dumper, describe_expr(dumper, *next++), value));
    }
    return sequence;
}

Node *describe_image_call(Dumper *dumper, const Expr *call)
{
    const Intrinsic *intrinsic = call->call.intrinsic;
    if (intrinsic->group >= GROUP_DX9 && intrinsic->group <= GROUP_SAMPLE)
        return describe_sample(dumper, call);
    if (intrinsic->group == GROUP_GATHER)
        return describe_gather(dumper, call);
    switch (intrinsic->id) {
    case INTRINSIC_CALCULATE_LOD:
    case INTRINSIC_CALCULATE_LOD_UNCLAMPED:
        return describe_level_of_detail(dumper, call);
    case INTRINSIC_IMAGE_LOAD:
    case INTRINSIC_IMAGE_MIPS:
    case INTRINSIC_IMAGE_SAMPLE_AT:
        return describe_load(dumper, call);
    case INTRINSIC_IMAGE_DIMENSIONS:
        return describe_dimensions(dumper, call);
    case INTRINSIC_SUBPASS_LOAD:
        return describe_subpass_load(dumper, call);
    default:
        return NULL;
    }
}

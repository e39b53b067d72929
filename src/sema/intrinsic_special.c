/* The rules of intrinsics that a signature cannot state. */
#include "sema/intrinsic_check.h"

static const char *name_of(const Match *match, const Type *type)
{
    return type_name(match->sema->arena, type);
}

/* One condition may choose between values of any type, and stays a scalar. */
static const Type *match_select(Match *match)
{
    Expr **arguments = match->arguments;
    if (arguments[0]->type->kind != TYPE_SCALAR)
        return match_signature(match);
    Expr *condition = sema_condition(match->sema, arguments[0]);
    const Type *type = arguments[1]->type;
    if (type_has_scalars(type) || type != arguments[2]->type || type->kind == TYPE_VOID)
        type = match_signature(match);
    arguments[0] = condition;
    return type;
}

/* The level, if one is asked about; the sizes; then the number of levels or of samples. */
static const Type *match_dimensions(Match *match)
{
    Types *types = match->sema->types;
    const Type *uint_type = type_scalar(types, SCALAR_UINT);
    uint32_t count =
        image_size_count(match->object) + image_is(match->object, OBJECT_IS_MULTISAMPLED);
    bool has_level = image_has_levels(match->object) && match->count == count + 2;
    if (!has_level && match->count != count)
        return match_error(match, "no overload of 'GetDimensions' on '%s' takes %u argument%s",
                           name_of(match, match->object), match->count,
                           match->count == 1 ? "" : "s");
    if (has_level)
        match->arguments[0] = sema_convert(match->sema, match->arguments[0], uint_type);
    for (uint32_t i = has_level; i < match->count; i++)
        if (!match_output(match, i, uint_type))
            return types->error;
    return types->void_type;
}

static const Type *template_type(const Match *match)
{
    return match->call->template_argument_count ? match->call->template_arguments[0].type : NULL;
}

static bool is_plain_data(const Type *type)
{
    const Type *leaf = type_without_arrays(type);
    if (type->flags & (TYPE_HOLDS_RESOURCE | TYPE_HOLDS_RAY_QUERY) || type_is_unsized_array(type))
        return false;
    return type_has_scalars(leaf) || (leaf->kind == TYPE_STRUCT && leaf->record->is_complete) ||
           type_is_object_of(leaf, CLASS_BUFFER_POINTER) || type_is_object_of(leaf, CLASS_SPIRV);
}

static bool decides_stored_type(const Match *match, const Type *value)
{
    if (match->rules->stores_uints && match->object)
        return !type_has_scalars(value);
    return value->scalar != SCALAR_LITERAL_INT;
}

/* A load or a store of raw memory, whose value is its second argument. */
static const Type *match_raw_access(Match *match, bool is_store)
{
    Sema *sema = match->sema;
    match->data = template_type(match);
    if (match->call->template_argument_count > (match->data != NULL))
        return match_error(match, "'%s' takes one template argument, a type",
                           match->intrinsic->name);
    if (!match->data && is_store && decides_stored_type(match, match->arguments[1]->type)) {
        match->arguments[1] = sema_settle(sema, match->arguments[1]);
        match->data = match->arguments[1]->type;
    }
    if (!match->data)
        match->data = type_scalar(sema->types, SCALAR_UINT);
    if (type_is_object_of(match->data, CLASS_BLOCK))
        match->data = match->data->element;
    if (match->data->kind == TYPE_ERROR)
        return match->data;
    if (!is_plain_data(match->data))
        return match_error(match, "'%s' needs plain data, not '%s'", match->intrinsic->name,
                           name_of(match, match->data));
    return match_signature(match);
}

static bool derives_from(const Type *type, const Type *base)
{
    while (type != base && type->kind == TYPE_STRUCT && type->record->fields.count &&
           type->record->fields.items[0]->is_base)
        type = type->record->fields.items[0]->type;
    return type == base;
}

static const Type *match_pointer_cast(Match *match)
{
    const Call *call = match->call;
    const Type *from = match->arguments[0]->type;
    if (!type_is_object_of(from, CLASS_BUFFER_POINTER))
        return match_reject(match, 0, "a vk::BufferPointer");
    Type to = {.kind = TYPE_OBJECT,
               .object = OBJECT_BUFFER_POINTER,
               .majorness = from->majorness,
               .length = from->length,
               .element = template_type(match)};
    const Expr *alignment =
        call->template_argument_count == 2 ? call->template_arguments[1].constant : NULL;
    if (!to.element || call->template_argument_count != 1U + (alignment != NULL))
        return match_error(match,
                           "'%s' takes a type and an optional alignment as template arguments",
                           match->intrinsic->name);
    if (alignment)
        to.length = (uint32_t)alignment->scalars[0].u;
    if (from->length && to.length > from->length)
        return match_error(match, "a cast cannot raise a pointer's alignment from %u to %u",
                           from->length, to.length);
    if (match->intrinsic->id == INTRINSIC_STATIC_POINTER_CAST &&
        !derives_from(from->element, to.element))
        return match_error(match, "'%s' is not a base of '%s'; use vk::reinterpret_pointer_cast",
                           name_of(match, to.element), name_of(match, from->element));
    return type_intern(match->sema->types, to);
}

/* Effect files pass a plain sampler, which is an error only in code that is reached. */
static const Type *match_dx9_sample(Match *match)
{
    const Type *image = match->arguments[0]->type;
    if (type_is_object_of(image, CLASS_SAMPLER)) {
        uint8_t kind = (uint8_t)(OBJECT_DX9_SAMPLER_1D + match->intrinsic->code - SpvDim1D);
        image = type_intern(match->sema->types, (Type){.kind = TYPE_OBJECT, .object = kind});
    }
    if (!type_is_object_of(image, CLASS_IMAGE) || !image_is(image, OBJECT_IS_COMBINED) ||
        image_is(image, OBJECT_IS_ARRAYED | OBJECT_IS_MULTISAMPLED) ||
        object_info[image->object].dimension != match->intrinsic->code)
        return match_reject(match, 0, "a Direct3D 9 sampler of its dimension");
    match->object = image;
    return match_signature(match);
}

static const Type *match_sample(Match *match)
{
    if (!match->rules->samples_integers &&
        !scalar_info[image_texel_scalar(match->object)].is_float &&
        match->sema->compilation->options->shader_model < 67)
        return match_error(match,
                           "sampling '%s' needs shader model 6.7, as its texels are not floats",
                           name_of(match, match->object));
    return match_signature(match);
}

static const Type *match_measure(Match *match)
{
    const Type *type = match_signature(match);
    bool follows = match->rules->results_follow_arguments && type->kind != TYPE_ERROR;
    return follows ? match->arguments[0]->type : type;
}

static const Type *match_all_equal(Match *match)
{
    const Type *type = match_signature(match);
    bool is_whole = match->rules->compares_whole_vectors && type->kind == TYPE_VECTOR;
    return is_whole ? type->element : type;
}

const Type *match_intrinsic(Match *match)
{
    switch (match->intrinsic->id) {
    case INTRINSIC_BYTES_LOAD:
    case INTRINSIC_RAW_BUFFER_LOAD:
        return match_raw_access(match, false);
    case INTRINSIC_BYTES_STORE:
    case INTRINSIC_RAW_BUFFER_STORE:
        return match_raw_access(match, true);
    case INTRINSIC_STATIC_POINTER_CAST:
    case INTRINSIC_REINTERPRET_POINTER_CAST:
        return match_pointer_cast(match);
    default:
        break;
    }
    if (match->call->template_argument_count)
        return match_error(match, "'%s' takes no template arguments", match->intrinsic->name);
    switch (match->intrinsic->id) {
    case INTRINSIC_MUL:
        return match_mul(match);
    case INTRINSIC_SELECT:
        return match_select(match);
    case INTRINSIC_IMAGE_DIMENSIONS:
        return match_dimensions(match);
    case INTRINSIC_SIGN:
    case INTRINSIC_COUNTBITS:
    case INTRINSIC_FIRSTBITHIGH:
    case INTRINSIC_FIRSTBITLOW:
        return match_measure(match);
    case INTRINSIC_WAVE_ACTIVE_ALL_EQUAL:
        return match_all_equal(match);
    default:
        break;
    }
    if (match->intrinsic->signature[1] == FORM_DX9_SAMPLER)
        return match_dx9_sample(match);
    return match->intrinsic->group == GROUP_SAMPLE ? match_sample(match) : match_signature(match);
}

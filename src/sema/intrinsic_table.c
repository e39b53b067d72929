/* Builds the table of intrinsics, finds rows by name, and fits methods to their objects. */
#include "sema/intrinsic_table.h"

#include <string.h>

/* The short names in which intrinsics.def is written. */
enum {
#define FORM(name, ...) name = FORM_##name,
#include "sema/intrinsic_forms.def"
#undef FORM
    OPTIONAL = PARAMETER_OPTIONAL,
    OUT = PARAMETER_OUT,
    PLACE = PARAMETER_PLACE,
    PASSIVE = PARAMETER_PASSIVE,
    CONSTANT = PARAMETER_CONSTANT,
};

const Intrinsic intrinsics[INTRINSIC_COUNT] = {
#define INTRINSIC(identifier, name, owner, group, code, fold, domain, ...)                         \
    {name,                                                                                         \
     INTRINSIC_##identifier,                                                                       \
     code,                                                                                         \
     OWNER_##owner,                                                                                \
     GROUP_##group,                                                                                \
     OPERATOR_##fold,                                                                              \
     DOMAIN_##domain,                                                                              \
     {__VA_ARGS__}},
#include "sema/intrinsics.def"
#undef INTRINSIC
};

/* A search scans one byte for each row and visits only the rows with its name's key, so the rows
 * can stay in the order that reads best. Not every compiler indexes a string in an initialiser. */
#ifdef __GNUC__
#define NAME_KEY(text, length) (uint8_t)((length)*37 + (text)[0] * 7 + (text)[(length)-1])
#else
#define NAME_KEY(text, length) (uint8_t)(length)
#endif

static const uint8_t name_keys[INTRINSIC_COUNT] = {
#define INTRINSIC(identifier, name, ...) NAME_KEY(name, (int)sizeof(name) - 1),
#include "sema/intrinsics.def"
#undef INTRINSIC
};

static uint32_t find_from(uint32_t index, const Name *name)
{
    if (!name->length || name->length >= sizeof intrinsics[0].name)
        return INTRINSIC_COUNT;
    uint8_t key = NAME_KEY(name->text, (int)name->length);
    for (; index < INTRINSIC_COUNT; index++) {
        const uint8_t *found = memchr(name_keys + index, key, INTRINSIC_COUNT - index);
        if (!found)
            break;
        index = (uint32_t)(found - name_keys);
        if (memcmp(intrinsics[index].name, name->text, name->length + 1) == 0)
            return index;
    }
    return INTRINSIC_COUNT;
}

static const Intrinsic *row_or_null(uint32_t index)
{
    return index < INTRINSIC_COUNT ? &intrinsics[index] : NULL;
}

const Intrinsic *intrinsic_first(Name *name)
{
    if (!name->intrinsic)
        name->intrinsic = (uint16_t)(find_from(0, name) + 1);
    return row_or_null(name->intrinsic - 1U);
}

const Intrinsic *intrinsic_next(const Intrinsic *intrinsic, const Name *name)
{
    return row_or_null(find_from(intrinsic->id + 1U, name));
}

uint32_t image_dimension_count(const Type *image)
{
    switch (object_info[image->object].dimension) {
    case SpvDim1D:
    case SpvDimBuffer:
        return 1;
    case SpvDim3D:
    case SpvDimCube:
        return 3;
    default:
        return 2;
    }
}

uint32_t image_size_count(const Type *image)
{
    bool is_cube = object_info[image->object].dimension == SpvDimCube;
    return image_dimension_count(image) - is_cube + image_is(image, OBJECT_IS_ARRAYED);
}

bool image_has_levels(const Type *image)
{
    return object_info[image->object].dimension <= SpvDimCube &&
           !image_is(image, OBJECT_IS_WRITABLE | OBJECT_IS_MULTISAMPLED);
}

static bool is_image_owner(IntrinsicOwner owner, const Type *image)
{
    SpvDim dimension = object_info[image->object].dimension;
    if (dimension == SpvDimSubpassData)
        return owner == OWNER_SUBPASS;
    switch (owner) {
    case OWNER_IMAGE:
        return true;
    case OWNER_FILTERED:
        return image_has_levels(image);
    case OWNER_COMPARED:
        return image_has_levels(image) && dimension != SpvDim3D;
    case OWNER_GATHERED:
        return image_has_levels(image) && (dimension == SpvDim2D || dimension == SpvDimCube);
    case OWNER_ADDRESSED:
        return dimension != SpvDimCube;
    case OWNER_MULTISAMPLED:
        return image_is(image, OBJECT_IS_MULTISAMPLED);
    default:
        return false;
    }
}

static bool is_structured_owner(IntrinsicOwner owner, const Type *buffer)
{
    if (owner == OWNER_STRUCTURED)
        return true;
    if (buffer->object == OBJECT_APPEND_BUFFER)
        return owner == OWNER_APPEND;
    if (buffer->object == OBJECT_CONSUME_BUFFER)
        return owner == OWNER_CONSUME;
    return owner == OWNER_INDEXED ||
           (owner == OWNER_COUNTED && object_info[buffer->object].flags & OBJECT_IS_COUNTED);
}

static bool is_records_owner(IntrinsicOwner owner, const Type *records)
{
    ObjectKind kind = records->object;
    return (owner == OWNER_RECORDS && records->element) ||
           (owner == OWNER_GATHERED_INPUT && kind >= OBJECT_GROUP_INPUT_RECORDS &&
            kind <= OBJECT_EMPTY_NODE_INPUT) ||
           (owner == OWNER_SHARED_INPUT && kind == OBJECT_RW_DISPATCH_INPUT_RECORD) ||
           (owner == OWNER_OUTPUT_RECORDS && kind >= OBJECT_THREAD_OUTPUT_RECORDS);
}

bool intrinsic_is_method_of(const Intrinsic *intrinsic, const Type *object)
{
    if (object->kind != TYPE_OBJECT)
        return false;
    const ObjectInfo *info = &object_info[object->object];
    IntrinsicOwner owner = intrinsic->owner;
    switch (info->object_class) {
    case CLASS_IMAGE:
        return is_image_owner(owner, object);
    case CLASS_STRUCTURED:
        return is_structured_owner(owner, object);
    case CLASS_BYTE_ADDRESS:
        return owner == OWNER_BYTES ||
               (owner == OWNER_WRITABLE_BYTES && info->flags & OBJECT_IS_WRITABLE);
    case CLASS_BUFFER_POINTER:
        return owner == OWNER_POINTER;
    case CLASS_NODE_RECORDS:
        return is_records_owner(owner, object);
    case CLASS_NODE_OUTPUT:
        return owner == OWNER_ANY_OUTPUT ||
               owner == (object->element ? OWNER_OUTPUT : OWNER_EMPTY_OUTPUT);
    case CLASS_STREAM:
        return owner == OWNER_STREAM;
    case CLASS_RAY_QUERY:
        return owner == OWNER_RAY_QUERY;
    default:
        return false;
    }
}

static bool has_use_for(const Type *object, Form form)
{
    switch (form) {
    case FORM_SAMPLER:
    case FORM_COMPARER:
    case FORM_ANY_SAMPLER:
        return !image_is(object, OBJECT_IS_COMBINED);
    case FORM_OFFSET:
        return object_info[object->object].dimension < SpvDimCube &&
               !image_is(object, OBJECT_IS_WRITABLE);
    case FORM_SAMPLE_INDEX:
        return image_is(object, OBJECT_IS_MULTISAMPLED);
    default:
        return true;
    }
}

const uint16_t *intrinsic_parameter(const uint16_t *parameter, const Type *object)
{
    while (object && !has_use_for(object, parameter_form(*parameter)))
        parameter++;
    return parameter;
}

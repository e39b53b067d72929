/* What the host sees of a Global that has a binding. */
#include "link/interface.h"

const char *global_name(const Global *global)
{
    const char *name = global->name && global->name[0] ? global->name : global->block_name;
    return name ? name : "";
}

DescriptorType global_descriptor_type(const Global *global)
{
    const Type *type = type_without_arrays(global->type);
    if (global->storage != SpvStorageClassUniformConstant)
        return global->is_storage_buffer ? DESCRIPTOR_STORAGE_BUFFER : DESCRIPTOR_UNIFORM_BUFFER;
    if (type_is_object_of(type, CLASS_SAMPLER))
        return DESCRIPTOR_SAMPLER;
    if (type_is_object_of(type, CLASS_ACCELERATION_STRUCTURE))
        return DESCRIPTOR_ACCELERATION_STRUCTURE;

    const ObjectInfo *info = &object_info[type->object];
    bool is_writable = info->flags & OBJECT_IS_WRITABLE;
    if (info->dimension == SpvDimBuffer)
        return is_writable ? DESCRIPTOR_STORAGE_TEXEL_BUFFER : DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    if (info->dimension == SpvDimSubpassData)
        return DESCRIPTOR_INPUT_ATTACHMENT;
    if (is_writable)
        return DESCRIPTOR_STORAGE_IMAGE;
    return global->is_combined || info->flags & OBJECT_IS_COMBINED
               ? DESCRIPTOR_COMBINED_IMAGE_SAMPLER
               : DESCRIPTOR_SAMPLED_IMAGE;
}

uint32_t global_descriptor_count(const Global *global)
{
    uint32_t count = 1;
    for (const Type *type = global->type; type->kind == TYPE_ARRAY; type = type->element)
        count *= type->length;
    return count;
}

char global_natural_register(const Global *global)
{
    switch (global_descriptor_type(global)) {
    case DESCRIPTOR_SAMPLER:
        return 's';
    case DESCRIPTOR_UNIFORM_BUFFER:
        return 'b';
    case DESCRIPTOR_STORAGE_IMAGE:
    case DESCRIPTOR_STORAGE_TEXEL_BUFFER:
        return 'u';
    case DESCRIPTOR_STORAGE_BUFFER:
        return global->is_read_only ? 't' : 'u';
    default:
        return 't';
    }
}

const Type *buffer_data_type(Types *types, const Type *buffer)
{
    bool has_words = type_is_object_of(buffer, CLASS_BYTE_ADDRESS);
    return type_array(types, has_words ? type_scalar(types, SCALAR_UINT) : buffer->element, 0);
}

const Type *global_contents(Types *types, const Global *global)
{
    const Type *type = type_without_arrays(global->type);
    if (type_is_object_of(type, CLASS_STRUCTURED) || type_is_object_of(type, CLASS_BYTE_ADDRESS))
        return buffer_data_type(types, type);
    if (type_is_object_of(type, CLASS_BLOCK))
        return type->element;
    return global->is_block ? type : NULL;
}

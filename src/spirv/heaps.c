/* Descriptor heaps as SPV_EXT_descriptor_heap has them: each is one untyped variable, which every
 * access reads as an array of the kind of descriptor that it wants. */
#include "spirv/places.h"

bool spirv_is_heap(const Global *global)
{
    int32_t built_in = spirv_built_in(global);
    return built_in == SpvBuiltInResourceHeapEXT || built_in == SpvBuiltInSamplerHeapEXT;
}

static Id untyped_pointer(Emitter *emitter, SpvStorageClass storage)
{
    return spirv_declare(emitter, SpvOpTypeUntypedPointerKHR, 0, WORDS(storage));
}

Id spirv_heap_variable(Emitter *emitter, const Global *global)
{
    uint32_t built_in = (uint32_t)spirv_built_in(global);
    Id *id = &emitter->heaps[built_in == SpvBuiltInSamplerHeapEXT];
    if (*id)
        return *id;
    spirv_need_capability(emitter, SpvCapabilityDescriptorHeapEXT);
    spirv_need_extension(emitter, "SPV_KHR_untyped_pointers", "a descriptor heap");
    *id = spirv_define(emitter, SECTION_DECLARATIONS, SpvOpUntypedVariableKHR,
                       untyped_pointer(emitter, SpvStorageClassUniformConstant),
                       WORDS(SpvStorageClassUniformConstant));
    spirv_name(emitter, *id, NO_MEMBER, global->name);
    spirv_decorate(emitter, *id, NO_MEMBER, WORDS(SpvDecorationBuiltIn, built_in));
    return *id;
}

static Id descriptor_array(Emitter *emitter, Id descriptor)
{
    Id size_type = spirv_scalar_type(emitter, SCALAR_UINT);
    Id first_new = emitter->bound;
    Id size = spirv_declare(emitter, SpvOpConstantSizeOfEXT, size_type, WORDS(descriptor));
    Id array = spirv_declare_array(emitter, descriptor, 0, STRIDE_OF_DESCRIPTOR);
    /* Earlier versions have no OpDecorateId. */
    if (size >= first_new && spirv_is_at_least(emitter, 2))
        spirv_write(emitter, SECTION_DECORATIONS, SpvOpDecorateId,
                    WORDS(array, SpvDecorationArrayStrideIdEXT, size));
    return array;
}

Id spirv_write_heap_pointer(Emitter *emitter, const Place *element)
{
    bool is_buffer = element->storage != SpvStorageClassUniformConstant;
    Id descriptor = is_buffer
                        ? spirv_declare(emitter, SpvOpTypeBufferEXT, 0, WORDS(element->storage))
                        : element->form->id;
    Id array = descriptor_array(emitter, descriptor);
    Id index = spirv_value(emitter, element->index);
    Id id = spirv_compute(emitter, SpvOpUntypedAccessChainKHR,
                          untyped_pointer(emitter, SpvStorageClassUniformConstant),
                          WORDS(array, element->root->pointer.id, index));
    if (!is_buffer)
        return id;
    return spirv_compute(emitter, SpvOpBufferPointerEXT,
                         spirv_pointer_type(emitter, element->form, element->storage), WORDS(id));
}

Id spirv_write_heap_texel_pointer(Emitter *emitter, const Inst *inst, Place *image)
{
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, image->form->id);
    spirv_push(emitter, spirv_pointer(emitter, image));
    spirv_push_operands(emitter, inst, 1);
    return spirv_define_pushed(emitter, SECTION_CODE, SpvOpUntypedImageTexelPointerEXT,
                               untyped_pointer(emitter, SpvStorageClassImage), base);
}

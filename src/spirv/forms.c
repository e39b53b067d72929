/* Declares SPIR-V types, one for each HLSL type, layout and majorness that is used.
 *
 * A floatRxC is R vectors of C, so HLSL's rows are SPIR-V's columns, and row_major is ColMajor. */
#include "spirv/forms.h"

#include "link/layout.h"

typedef struct {
    uint32_t layout;
    Majorness majorness;
    const Global *block; /* Set only for its own struct. */
} Storage;

static bool has_offsets(Storage storage)
{
    return storage.layout != LAYOUT_NONE && storage.layout != LAYOUT_VARYING;
}

static TypeLayout measure(Emitter *emitter, const Type *type, Storage storage)
{
    if (!has_offsets(storage))
        return (TypeLayout){0};
    return layout_of(emitter->module->interface->tree, type, (Layout)storage.layout,
                     storage.majorness);
}

static Form *form_in(Emitter *emitter, const Type *type, Storage storage)
{
    return spirv_form(emitter, type, storage.layout, storage.majorness);
}

static void inherit(Form *form, const Form *part)
{
    form->flags |= part->flags & (uint8_t)~FORM_IS_IN_RECORD;
    if (part->widest_scalar > form->widest_scalar)
        form->widest_scalar = part->widest_scalar;
}

static void set_elements(Form *form, FormKind kind, Form *element, uint32_t count)
{
    form->kind = (uint8_t)kind;
    form->element = element;
    form->count = count;
    inherit(form, element);
}

static Id declare_number(Emitter *emitter, bool is_float, uint32_t bits, bool is_signed)
{
    if (bits == 8 && !is_float)
        spirv_need_capability(emitter, SpvCapabilityInt8);
    else if (bits == 16)
        spirv_need_capability(emitter, is_float ? SpvCapabilityFloat16 : SpvCapabilityInt16);
    else if (bits == 64)
        spirv_need_capability(emitter, is_float ? SpvCapabilityFloat64 : SpvCapabilityInt64);
    return is_float ? spirv_declare(emitter, SpvOpTypeFloat, 0, WORDS(bits))
                    : spirv_declare(emitter, SpvOpTypeInt, 0, WORDS(bits, is_signed));
}

static void build_scalar(Emitter *emitter, Form *form, Storage storage)
{
    const ScalarInfo *info = &scalar_info[form->type->scalar];
    form->kind = FORM_SCALAR;
    form->widest_scalar = info->bits / 8;
    if (form->type->scalar != SCALAR_BOOL) {
        form->id = declare_number(emitter, info->is_float, info->bits, info->is_signed);
        form->flags = info->bits == 16 ? FORM_HOLDS_16_BITS : 0;
    } else if (storage.layout == LAYOUT_NONE) {
        form->id = spirv_declare(emitter, SpvOpTypeBool, 0, NO_WORDS);
    } else {
        form->id = spirv_scalar_type(emitter, SCALAR_UINT);
        form->flags = FORM_IS_RESHAPED;
    }
}

static void build_vector_or_matrix(Emitter *emitter, Form *form, Storage storage)
{
    const Type *type = form->type;
    bool is_vector = type->kind == TYPE_VECTOR;
    set_elements(form, is_vector ? FORM_VECTOR : FORM_MATRIX,
                 form_in(emitter, type->element, storage), type_part_count(type));
    form->id = spirv_declare(emitter, is_vector ? SpvOpTypeVector : SpvOpTypeMatrix, 0,
                             WORDS(form->element->id, form->count));
}

Id spirv_array_length(Emitter *emitter, const Form *array)
{
    if (array->type->kind == TYPE_ARRAY && array->type->specialised_length)
        return spirv_constant_expression(emitter, array->type->specialised_length);
    return array->count ? spirv_uint(emitter, array->count) : 0;
}

static void build_array(Emitter *emitter, Form *form, Form *element, uint32_t length,
                        uint32_t stride)
{
    set_elements(form, FORM_ARRAY, element, length);
    form->stride = stride;
    form->id = spirv_declare_array(emitter, element->id, spirv_array_length(emitter, form), stride);
}

static bool is_matrix_in_name_only(const Type *type, Storage storage)
{
    return type->kind == TYPE_MATRIX &&
           (type->value->kind != TYPE_MATRIX || storage.layout == LAYOUT_OPEN_ENDED);
}

/* A matrix in memory that is no SPIR-V matrix. */
static void build_stored_matrix(Emitter *emitter, Form *form, Storage storage)
{
    const Type *value = form->type->value;
    TypeLayout layout = measure(emitter, form->type, storage);
    bool is_reshaped = layout.is_spread_vector || storage.layout == LAYOUT_OPEN_ENDED;
    if (value->kind == TYPE_ARRAY || is_reshaped) {
        bool is_scalar = value->kind == TYPE_SCALAR;
        build_array(emitter, form, form_in(emitter, is_scalar ? value : value->element, storage),
                    is_scalar ? 1 : type_part_count(value), layout.array_stride);
        form->flags |= is_reshaped ? FORM_IS_RESHAPED : 0;
    } else {
        *form = *form_in(emitter, value, storage);
    }
}

static void decorate_member_layout(Emitter *emitter, Id id, const FormField *field,
                                   const Variable *source, Storage storage)
{
    int32_t member = (int32_t)field->member;
    spirv_decorate(emitter, id, member, WORDS(SpvDecorationOffset, field->offset));
    const Form *inner = field->form;
    while (inner->kind == FORM_ARRAY)
        inner = inner->element;
    if (inner->kind != FORM_MATRIX)
        return;
    storage.majorness = source->majorness;
    uint32_t stride = measure(emitter, source->type, storage).matrix_stride;
    spirv_decorate(emitter, id, member, WORDS(SpvDecorationMatrixStride, stride));
    spirv_decorate(
        emitter, id, member,
        WORDS(source->majorness == MAJOR_ROW ? SpvDecorationColMajor : SpvDecorationRowMajor));
}

static bool is_stored(const Type *type, Storage storage)
{
    return storage.layout == LAYOUT_NONE || type->flags & TYPE_HOLDS_DATA ||
           !(type->flags & TYPE_HOLDS_RESOURCE);
}

/* A buffer pointer may lead back to a struct that holds it, so it starts as a forward declaration
 * and is finished when no struct is open. */
static void finish_pointers(Emitter *emitter)
{
    if (emitter->struct_depth)
        return;
    emitter->struct_depth++;
    VEC_EACH (i, emitter->unfinished_pointers) {
        Form *form = emitter->unfinished_pointers.items[i];
        form->element = spirv_form(emitter, form->type->element,
                                   layout_for_storage(emitter->compilation), form->type->majorness);
        spirv_write(emitter, SECTION_DECLARATIONS, SpvOpTypePointer,
                    WORDS(form->id, SpvStorageClassPhysicalStorageBuffer, form->element->id));
        form->element->pointer = form->id;
        form->element->pointer_storage = SpvStorageClassPhysicalStorageBuffer;
    }
    emitter->unfinished_pointers.count = 0;
    emitter->struct_depth--;
}

static void build_struct(Emitter *emitter, Form *form, const char *name, const Variables *fields,
                         const uint32_t *offsets, Storage storage)
{
    spirv_check_limit(emitter, fields->count, SPIRV_MAX_MEMBERS, "members in a struct");
    form->kind = FORM_STRUCT;
    form->count = fields->count;
    form->fields = ARENA_ARRAY(emitter->arena, FormField, fields->count);
    uint32_t base = emitter->operands.count;
    VEC_EACH (i, *fields) {
        const Variable *source = fields->items[i];
        if (!is_stored(source->type, storage) ||
            (storage.block && spirv_is_idle_member(emitter, storage.block, form->type, i))) {
            form->flags |= FORM_IS_RESHAPED;
            continue;
        }
        uint32_t layout = storage.layout;
        if (offsets && form->type->kind == TYPE_STRUCT)
            layout =
                layout_of_field(emitter->module->interface->tree, form->type, (Layout)layout, i);
        Form *part = spirv_form(emitter, source->type, layout, source->majorness);
        form->fields[i] =
            (FormField){part, emitter->operands.count - base, offsets ? offsets[i] : 0};
        inherit(form, part);
        spirv_push(emitter, part->id);
    }
    form->id = spirv_define_pushed(emitter, SECTION_DECLARATIONS, SpvOpTypeStruct, 0, base);
    spirv_name(emitter, form->id, NO_MEMBER, name);

    VEC_EACH (i, *fields) {
        const Variable *source = fields->items[i];
        const FormField *field = &form->fields[i];
        if (!field->form)
            continue;
        spirv_name(emitter, form->id, (int32_t)field->member, source->name);
        if (offsets)
            decorate_member_layout(emitter, form->id, field, source, storage);
        spirv_decorate_if_relaxed(emitter, form->id, (int32_t)field->member, source->type);
        spirv_apply_attributes(emitter, form->id, (int32_t)field->member, source->attributes);
    }
}

static void build_record(Emitter *emitter, Form *form, Storage storage, const char *name)
{
    const Record *record = form->type->record;
    build_struct(emitter, form, name ? name : record->name, &record->fields,
                 measure(emitter, form->type, storage).offsets, storage);
    spirv_apply_attributes(emitter, 0, NO_MEMBER, record->attributes);
}

static void need_physical_pointers(Emitter *emitter)
{
    emitter->has_physical_pointers = true;
    spirv_need_capability(emitter, SpvCapabilityPhysicalStorageBufferAddresses);
}

static void build_buffer_pointer(Emitter *emitter, Form *form)
{
    need_physical_pointers(emitter);
    form->kind = FORM_POINTER;
    form->flags = FORM_HOLDS_POINTER;
    form->widest_scalar = sizeof(uint64_t);
    if (form->type->element->kind == TYPE_STRUCT) {
        form->id = spirv_new_id(emitter);
        spirv_write(emitter, SECTION_DECLARATIONS, SpvOpTypeForwardPointer,
                    WORDS(form->id, SpvStorageClassPhysicalStorageBuffer));
        VEC_PUSH(emitter->arena, emitter->unfinished_pointers, form);
    } else {
        form->element = spirv_form(emitter, form->type->element,
                                   layout_for_storage(emitter->compilation), form->type->majorness);
        form->id = spirv_pointer_type(emitter, form->element, SpvStorageClassPhysicalStorageBuffer);
    }
}

static void build_inline_type(Emitter *emitter, Form *form, Storage storage)
{
    const SpirvType *spirv = form->type->spirv;
    emitter->has_inline_spirv = true;
    spirv_apply_attributes(emitter, 0, NO_MEMBER, spirv->attributes);
    spirv_need(emitter, KIND_OP, spirv->opcode);
    uint32_t base = emitter->operands.count;
    VEC_EACH (i, spirv->operands) {
        const SpirvOperand *operand = &spirv->operands.items[i];
        if (operand->kind == SPIRV_OPERAND_TYPE)
            spirv_push(emitter, form_in(emitter, operand->type, storage)->id);
        else if (operand->kind == SPIRV_OPERAND_CONSTANT)
            spirv_push(emitter, spirv_scalar(emitter, operand->type->scalar, operand->value));
        else if (operand->type)
            spirv_push_scalar(emitter, operand->type->scalar, operand->value);
        else
            spirv_push(emitter, (uint32_t)operand->value.u);
    }
    const uint32_t *words = emitter->operands.items + base;
    if (spirv->opcode == SpvOpTypeInt && spirv->operands.count == 2)
        declare_number(emitter, false, words[0], words[1]);
    else if (spirv->opcode == SpvOpTypeFloat && spirv->operands.count == 1)
        declare_number(emitter, true, words[0], false);
    form->widest_scalar = (uint8_t)spirv->alignment;
    form->id = spirv_declare_pushed(emitter, (SpvOp)spirv->opcode, 0, base);
}

static Id declare_opaque(Emitter *emitter, SpvOp op)
{
    spirv_need(emitter, KIND_OP, op);
    return spirv_declare(emitter, op, 0, NO_WORDS);
}

static void build_object(Emitter *emitter, Form *form, Storage storage)
{
    const Type *type = form->type;
    switch ((ObjectClass)object_info[type->object].object_class) {
    case CLASS_RAY_QUERY:
        form->id = declare_opaque(emitter, SpvOpTypeRayQueryKHR);
        break;
    case CLASS_BUFFER_POINTER:
        build_buffer_pointer(emitter, form);
        break;
    case CLASS_SPIRV:
        build_inline_type(emitter, form, storage);
        break;
    default:
        /* No resource is stored in data. One that is a field of a value only keeps its place. */
        form->id = spirv_scalar_type(emitter, SCALAR_UINT);
        break;
    }
}

static bool is_stored_signed(const Emitter *emitter, const Type *type, Storage storage)
{
    return type->kind == TYPE_ENUM && type->scalar == SCALAR_UINT && has_offsets(storage) &&
           emitter->rules->stores_enums_signed;
}

static void build_form(Emitter *emitter, Form *form, Storage storage)
{
    const Type *type = form->type;
    switch ((TypeKind)type->kind) {
    case TYPE_SCALAR:
        build_scalar(emitter, form, storage);
        break;
    case TYPE_ENUM:
        *form = *spirv_value_form(emitter, type_scalar(emitter->types, SCALAR_INT));
        form->flags |= FORM_IS_RESHAPED;
        break;
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        if (is_matrix_in_name_only(type, storage))
            build_stored_matrix(emitter, form, storage);
        else
            build_vector_or_matrix(emitter, form, storage);
        break;
    case TYPE_ARRAY: {
        uint32_t stride = measure(emitter, type, storage).array_stride;
        /* An empty struct has no size, but a stride must not be 0. */
        build_array(emitter, form, form_in(emitter, type->element, storage), type->length,
                    stride || !has_offsets(storage) ? stride : 16);
        break;
    }
    case TYPE_STRUCT:
        build_record(emitter, form, storage, NULL);
        break;
    case TYPE_OBJECT:
        build_object(emitter, form, storage);
        break;
    case TYPE_POINTER:
        form->element = spirv_form(emitter, type->element, type->layout, type->majorness);
        form->id = spirv_pointer_type(emitter, form->element, (SpvStorageClass)type->length);
        break;
    default:
        form->id = spirv_declare(emitter, SpvOpTypeVoid, 0, NO_WORDS);
        break;
    }
}

/* Drops what makes no difference to the SPIR-V type, so that fewer forms need converting. */
static const Type *simplify(const Emitter *emitter, const Type *type, Storage *storage)
{
    const Type *inner = type_without_arrays(type);
    bool is_stored_matrix = inner->kind == TYPE_MATRIX && has_offsets(*storage);
    if (!is_stored_matrix)
        storage->majorness = MAJOR_COLUMN;
    if ((is_stored_matrix && (type != inner || is_matrix_in_name_only(type, *storage))) ||
        is_stored_signed(emitter, inner, *storage))
        return type;

    type = type->value;
    bool is_aggregate = type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
    if (is_aggregate && has_offsets(*storage))
        return type;
    if (type_is_object_of(type, CLASS_BUFFER_POINTER) || type->kind == TYPE_MATRIX)
        *storage = (Storage){0};
    else if (storage->layout != LAYOUT_NONE && !type_is_object_of(type, CLASS_SPIRV))
        storage->layout = type->flags & TYPE_HOLDS_BOOL ? LAYOUT_VARYING : LAYOUT_NONE;
    return type;
}

static uint64_t form_key(const Type *type, Storage storage)
{
    return (uint64_t)type->id << 16 | storage.layout << 1 | storage.majorness;
}

static void enter_form(Emitter *emitter)
{
    nesting_enter(emitter->compilation, emitter->loc);
    emitter->struct_depth++;
}

static void leave_form(Emitter *emitter)
{
    emitter->struct_depth--;
    finish_pointers(emitter);
    nesting_leave(emitter->compilation);
}

Form *spirv_form(Emitter *emitter, const Type *type, uint32_t layout, Majorness majorness)
{
    Storage storage = {.layout = layout, .majorness = majorness};
    uint64_t key = form_key(type, storage);
    Form *form = map_get(&emitter->forms, key);
    if (form)
        return form;

    enter_form(emitter);
    type = simplify(emitter, type, &storage);
    if (form_key(type, storage) != key) {
        form = form_in(emitter, type, storage);
    } else {
        form = ARENA_NEW(emitter->arena, Form);
        form->type = type;
        build_form(emitter, form, storage);
    }
    map_put(emitter->arena, &emitter->forms, key, form);
    leave_form(emitter);
    return form;
}

Id spirv_pointer_type(Emitter *emitter, Form *pointee, SpvStorageClass storage)
{
    if (!pointee->pointer || pointee->pointer_storage != storage) {
        if (storage == SpvStorageClassPhysicalStorageBuffer)
            need_physical_pointers(emitter);
        pointee->pointer_storage = storage;
        pointee->pointer = spirv_declare(emitter, SpvOpTypePointer, 0, WORDS(storage, pointee->id));
    }
    return pointee->pointer;
}

Form *spirv_block_form(Emitter *emitter, const Type *type, const Global *global)
{
    enter_form(emitter);
    Storage storage = {.layout = global->layout, .majorness = global->majorness};
    Form *form = ARENA_NEW(emitter->arena, Form);
    form->type = type;
    if (type->kind == TYPE_STRUCT) {
        storage.block = global;
        build_record(emitter, form, storage, global->block_name);
    } else {
        static const uint32_t offsets[] = {0};
        Variable data = {
            .name = global->data_name, .type = type, .majorness = (uint8_t)storage.majorness};
        Variable *fields[] = {&data};
        build_struct(emitter, form, global->block_name, &(Variables){fields, 1, 1}, offsets,
                     storage);
    }
    leave_form(emitter);
    return form;
}

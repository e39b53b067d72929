/* HLSL's types as a debugger shows them. Sizes and offsets are those of tightly packed memory. */
#include "link/layout.h"
#include "spirv/debug_info.h"

enum { ENCODING_BOOLEAN = 2, ENCODING_FLOAT, ENCODING_SIGNED, ENCODING_UNSIGNED = 6 };
enum { TAG_CLASS, TAG_STRUCTURE };

static TypeLayout measure(Emitter *emitter, const Type *type)
{
    return layout_of(emitter->module->interface->tree, type, LAYOUT_SCALAR, MAJOR_ROW);
}

static Id declare_basic(Emitter *emitter, const Type *type)
{
    const ScalarInfo *info = &scalar_info[type->scalar];
    uint32_t encoding = ENCODING_BOOLEAN;
    if (info->is_float)
        encoding = ENCODING_FLOAT;
    else if (info->is_integer)
        encoding = info->is_signed ? ENCODING_SIGNED : ENCODING_UNSIGNED;
    uint32_t base = debug_begin(emitter, SpvDebugTypeBasic);
    spirv_push(emitter, debug_string(emitter, info->name));
    spirv_push(emitter, spirv_uint(emitter, info->bits));
    spirv_push(emitter, debug_number(emitter, encoding));
    if (emitter->debug->is_non_semantic)
        spirv_push(emitter, spirv_uint(emitter, 0));
    return debug_declare(emitter, base);
}

static Id declare_vector(Emitter *emitter, const Type *type)
{
    uint32_t base = debug_begin(emitter, SpvDebugTypeVector);
    spirv_push(emitter, debug_type(emitter, type->element));
    spirv_push(emitter, debug_number(emitter, type->columns));
    return debug_declare(emitter, base);
}

static Id declare_matrix(Emitter *emitter, const Type *type)
{
    uint32_t base = debug_begin(emitter, SpvDebugTypeMatrix);
    spirv_push(emitter, debug_type(emitter, type->element));
    spirv_push(emitter, spirv_uint(emitter, type->rows));
    spirv_push(emitter, spirv_scalar(emitter, SCALAR_BOOL, (Scalar){.u = 1}));
    return debug_declare(emitter, base);
}

static Id declare_array(Emitter *emitter, const Type *type)
{
    uint32_t length = type_part_count(type);
    uint32_t base = debug_begin(emitter, SpvDebugTypeArray);
    spirv_push(emitter, debug_type(emitter, type->element));
    /* Only the newer set has unsized arrays. */
    spirv_push(emitter,
               spirv_uint(emitter, length || emitter->debug->is_non_semantic ? length : 1));
    return debug_declare(emitter, base);
}

/* `parent` is 0 in the set whose members do not refer to their struct. */
static Id declare_member(Emitter *emitter, const Variable *field, uint32_t offset, Id parent)
{
    uint32_t base = debug_begin(emitter, SpvDebugTypeMember);
    spirv_push(emitter, debug_string(emitter, field->name));
    spirv_push(emitter, debug_type(emitter, field->type));
    debug_push_position(emitter, field->loc);
    if (parent)
        spirv_push(emitter, parent);
    spirv_push(emitter, spirv_uint(emitter, 8 * offset));
    spirv_push(emitter, spirv_uint(emitter, 8 * measure(emitter, field->type).size));
    spirv_push(emitter, debug_number(emitter, DEBUG_FLAG_PUBLIC));
    return debug_declare(emitter, base);
}

static void push_composite(Emitter *emitter, const char *name, uint32_t tag, SourceLoc loc)
{
    spirv_push(emitter, debug_string(emitter, name));
    spirv_push(emitter, debug_number(emitter, tag));
    debug_push_position(emitter, loc);
    spirv_push(emitter, emitter->debug->unit);
    spirv_push(emitter, debug_string(emitter, name));
}

static Id declare_struct(Emitter *emitter, const Type *type)
{
    const Record *record = type->record;
    TypeLayout layout = measure(emitter, type);
    Id id = spirv_new_id(emitter);
    Id parent = emitter->debug->is_non_semantic ? 0 : id;

    uint32_t base = emitter->operands.count;
    spirv_push(emitter, emitter->debug->void_type);
    spirv_push(emitter, id);
    debug_begin(emitter, SpvDebugTypeComposite);
    push_composite(emitter, record->name, TAG_STRUCTURE, record->loc);
    spirv_push(emitter, spirv_uint(emitter, 8 * layout.size));
    spirv_push(emitter, debug_number(emitter, DEBUG_FLAG_PUBLIC));
    if (!parent) {
        VEC_EACH (i, record->fields)
            spirv_push(emitter,
                       declare_member(emitter, record->fields.items[i], layout.offsets[i], 0));
        spirv_write_pushed(emitter, SECTION_DECLARATIONS, SpvOpExtInst, base);
        return id;
    }

    /* Here the struct comes first, and refers forward to its members. */
    VEC_EACH (i, record->fields)
        spirv_push(emitter, 0);
    spirv_write_pushed(emitter, SECTION_DECLARATIONS, SpvOpExtInst, base);
    uint32_t first = emitter->sections[SECTION_DECLARATIONS].count - record->fields.count;
    VEC_EACH (i, record->fields) {
        Id member = declare_member(emitter, record->fields.items[i], layout.offsets[i], parent);
        emitter->sections[SECTION_DECLARATIONS].items[first + i] = member;
    }
    return id;
}

/* By convention, an opaque type's name starts with '@', and it has no size. */
static Id declare_opaque(Emitter *emitter, const Type *type)
{
    Id none = debug_declare(emitter, debug_begin(emitter, SpvDebugInfoNone));
    const char *name = arena_format(emitter->arena, "@%s", type_name(emitter->arena, type));
    uint32_t base = debug_begin(emitter, SpvDebugTypeComposite);
    push_composite(emitter, name, TAG_CLASS, 0);
    spirv_push(emitter, none);
    spirv_push(emitter, debug_number(emitter, DEBUG_FLAG_PUBLIC));
    return debug_declare(emitter, base);
}

static Id declare_type(Emitter *emitter, const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID:
        return emitter->debug->void_type;
    case TYPE_SCALAR:
        return declare_basic(emitter, type);
    case TYPE_VECTOR:
        return declare_vector(emitter, type);
    case TYPE_MATRIX:
        return emitter->debug->is_non_semantic ? declare_matrix(emitter, type)
                                               : declare_array(emitter, type);
    case TYPE_ARRAY:
        return declare_array(emitter, type);
    case TYPE_STRUCT:
        return declare_struct(emitter, type);
    default:
        return type_is_object_of(type, CLASS_BLOCK) ? debug_type(emitter, type->element)
                                                    : declare_opaque(emitter, type);
    }
}

Id debug_type(Emitter *emitter, const Type *type)
{
    type = type->value;
    Id id = spirv_recall(&emitter->debug->types, type);
    if (id)
        return id;
    nesting_enter(emitter->compilation, emitter->loc);
    id = declare_type(emitter, type);
    nesting_leave(emitter->compilation);
    return spirv_remember(emitter, &emitter->debug->types, type, id);
}

Id debug_function_type(Emitter *emitter, const Function *function)
{
    uint32_t base = debug_begin(emitter, SpvDebugTypeFunction);
    spirv_push(emitter, debug_number(emitter, DEBUG_FLAG_PUBLIC));
    spirv_push(emitter, debug_type(emitter, function->result.type));
    VEC_EACH (i, function->parameters)
        spirv_push(emitter, debug_type(emitter, function->parameters.items[i]->type));
    return debug_declare(emitter, base);
}

/* Types as HLSL writes them, for messages and for the names of instances. */
#include "ast/type.h"
#include "base/text.h"

static void add_name(Text *text, const Type *type);

static void add_numeric_name(Text *text, const Type *type)
{
    text_add(text, scalar_info[type->scalar].name);
    if (type->kind == TYPE_MATRIX)
        text_format(text, "%ux%u", type->rows, type->columns);
    else if (type->kind == TYPE_VECTOR)
        text_add_unsigned(text, type->columns);
}

static void add_array_name(Text *text, const Type *type)
{
    add_name(text, type_without_arrays(type));
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        text_add_char(text, '[');
        if (type->length)
            text_add_unsigned(text, type->length);
        text_add_char(text, ']');
    }
}

static void add_object_name(Text *text, const Type *type)
{
    text_add(text, object_info[type->object].name);
    if (!type->element) {
        if (type->object == OBJECT_RAY_QUERY)
            text_format(text, "<%u>", type->length);
        return;
    }
    text_add_char(text, '<');
    if (type->norm != NORM_NONE)
        text_add(text, type->norm == NORM_SIGNED ? "snorm " : "unorm ");
    add_name(text, type->element);
    if (type->length)
        text_format(text, ", %u", type->length);
    text_add_char(text, '>');
}

static void add_name(Text *text, const Type *type)
{
    switch ((TypeKind)type->kind) {
    case TYPE_ERROR:
        text_add(text, "<error>");
        break;
    case TYPE_VOID:
        text_add(text, "void");
        break;
    case TYPE_STRING:
        text_add(text, "string");
        break;
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        add_numeric_name(text, type);
        break;
    case TYPE_ARRAY:
        add_array_name(text, type);
        break;
    case TYPE_STRUCT:
    case TYPE_ENUM:
        text_add(text, type->record->name ? type->record->name : "(anonymous)");
        break;
    case TYPE_OBJECT:
        add_object_name(text, type);
        break;
    case TYPE_POINTER:
    case TYPE_SAMPLED_IMAGE:
        text_add(text, type->kind == TYPE_POINTER ? "pointer to " : "sampled ");
        add_name(text, type->element);
        break;
    }
}

const char *type_name(Arena *arena, const Type *type)
{
    Text text = {.arena = arena};
    add_name(&text, type);
    return text_string(&text);
}

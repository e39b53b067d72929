/* Types in glslang's notation: spelled out, as constructors, and mangled in signatures. */
#include "dump/describe.h"

typedef struct {
    char name[10];
    char mangled[4];
    char prefix[4]; /* Of `vec`, `mat` and `texture`. */
} ScalarNotation;

static const ScalarNotation scalar_notations[] = {
    [SCALAR_BOOL] = {"bool", "b", "b"},           [SCALAR_INT16] = {"int16_t", "i16", "i16"},
    [SCALAR_UINT16] = {"uint16_t", "u16", "u16"}, [SCALAR_INT] = {"int", "i", "i"},
    [SCALAR_UINT] = {"uint", "u", "u"},           [SCALAR_INT64] = {"int64_t", "i64", "i64"},
    [SCALAR_UINT64] = {"uint64_t", "u64", "u64"}, [SCALAR_FLOAT16] = {"float16_t", "f16", "f16"},
    [SCALAR_FLOAT] = {"float", "f", ""},          [SCALAR_DOUBLE] = {"double", "d", "d"},
};

typedef struct {
    char name[8];
    char mangled;
} DimensionNotation;

static const DimensionNotation dimension_notations[] = {
    [SpvDim1D] = {"1D", '1'},         [SpvDim2D] = {"2D", '2'},
    [SpvDim3D] = {"3D", '3'},         [SpvDimCube] = {"Cube", 'C'},
    [SpvDimBuffer] = {"Buffer", 'B'}, [SpvDimSubpassData] = {"Input", 'P'},
};

const char *spelling_find(const Spelling *table, size_t count, uint32_t key)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i].key == key)
            return table[i].text;
    }
    return NULL;
}

static const ScalarNotation *scalar_notation(ScalarKind scalar)
{
    return &scalar_notations[scalar_info[scalar].stored_as];
}

const char *notation_scalar(ScalarKind scalar)
{
    return scalar_notation(scalar)->name;
}

const char *notation_constructor(Dumper *dumper, const Type *type)
{
    Arena *arena = dumper->arena;
    type = type_without_arrays(type);
    if (type->kind == TYPE_STRUCT)
        return "Construct structure";
    if (!type_has_scalars(type))
        return arena_format(arena, "Construct %s", type_name(arena, type));
    const ScalarNotation *scalar = scalar_notation(type->scalar);
    if (type->components == 1)
        return arena_format(arena, "Construct %.*s", (int)strcspn(scalar->name, "_"), scalar->name);
    if (type->kind == TYPE_VECTOR)
        return arena_format(arena, "Construct %svec%d", scalar->prefix, type->columns);
    if (type->rows == type->columns)
        return arena_format(arena, "Construct %smat%d", scalar->prefix, type->rows);
    return arena_format(arena, "Construct %smat%dx%d", scalar->prefix, type->rows, type->columns);
}

static void add_optional(Text *text, const char *words)
{
    if (words)
        text_add(text, words);
}

static void add_image(Text *text, const Type *image, bool is_combined, bool is_shadow)
{
    const ObjectInfo *info = &object_info[image->object];
    const char *kind = is_combined || info->flags & OBJECT_IS_COMBINED ? "sampler" : "texture";
    if (info->dimension == SpvDimSubpassData)
        kind = "subpass";
    else if (info->flags & OBJECT_IS_WRITABLE)
        kind = "image";
    text_format(text, " %s%s%s%s%s%s", scalar_notation(image_texel_scalar(image))->prefix, kind,
                dimension_notations[info->dimension].name,
                info->flags & OBJECT_IS_MULTISAMPLED ? "MS" : "",
                info->flags & OBJECT_IS_ARRAYED ? "Array" : "", is_shadow ? "Shadow" : "");
}

static void add_fields(Dumper *dumper, Text *text, const Type *type, Members members)
{
    text_add(text, members == MEMBERS_PLAIN ? " structure{" : " block{");
    nesting_enter(dumper->compilation, type->record->loc);
    VEC_EACH (i, type->record->fields) {
        const Variable *field = type->record->fields.items[i];
        Qualification qualification = field_qualification(dumper, members, field);
        text_add(text, i ? ", " : "");
        notation_add_type(dumper, text, field->type, &qualification);
        text_format(text, " %s", field->name ? field->name : "");
    }
    nesting_leave(dumper->compilation);
    text_add_char(text, '}');
    dump_check_size(dumper, text);
}

static void add_object(Dumper *dumper, Text *text, const Type *type,
                       const Qualification *qualification)
{
    if (type_is_buffer(type)) {
        Qualification member = buffer_member_qualification();
        text_add(text, " block{");
        notation_add_type(dumper, text, buffer_data_type(dumper->types, type), &member);
        text_add(text, " @data}");
    } else if (type_is_object_of(type, CLASS_BLOCK) && type->element->kind == TYPE_STRUCT) {
        add_fields(dumper, text, type->element, members_of(type, qualification));
    } else if (type_is_object_of(type, CLASS_IMAGE)) {
        add_image(text, type, false, qualification->is_shadow);
    } else if (type_is_object_of(type, CLASS_SAMPLER)) {
        text_add(text, " sampler");
    } else {
        text_format(text, " %s", type_name(dumper->arena, type));
    }
}

static void add_numeric(Text *text, const Type *type)
{
    if (scalar_info[type->scalar].is_relaxed)
        text_add(text, " mediump");
    if (type->kind == TYPE_MATRIX)
        text_format(text, " %dX%d matrix of", type->rows, type->columns);
    else if (type->kind == TYPE_VECTOR)
        text_format(text, " %d-component vector of", type->columns);
    text_format(text, " %s", notation_scalar(type->scalar));
}

static bool is_array_like(const Type *type)
{
    return type->kind == TYPE_ARRAY || type_is_object_of(type, CLASS_PATCH);
}

void notation_add_type(Dumper *dumper, Text *text, const Type *type,
                       const Qualification *qualification)
{
    const Qualification none = {0};
    if (!qualification)
        qualification = &none;
    if (qualification->layout)
        text_format(text, "layout(%s)", qualification->layout);
    add_optional(text, qualification->flags);
    text_add(text, qualification->storage ? qualification->storage : " temp");

    for (; is_array_like(type) || type_is_object_of(type, CLASS_STREAM); type = type->element) {
        if (is_array_like(type) && type->length)
            text_format(text, " %u-element array of", type->length);
        else if (is_array_like(type))
            text_add(text, " unsized 1-element array of");
    }
    if (type_has_scalars(type))
        add_numeric(text, type);
    else if (type->kind == TYPE_STRUCT)
        add_fields(dumper, text, type, qualification->members);
    else if (type->kind == TYPE_SAMPLED_IMAGE)
        add_image(text, type->element, true, qualification->is_shadow);
    else if (type->kind == TYPE_OBJECT)
        add_object(dumper, text, type, qualification);
    else
        text_add(text, type->kind == TYPE_STRING ? " string" : " void");
    if (qualification->builtin)
        text_format(text, " %s", qualification->builtin);
}

static void mangle(Dumper *dumper, Text *text, const Type *type);

static void mangle_image(Text *text, const Type *image)
{
    const ObjectInfo *info = &object_info[image->object];
    char kind = info->flags & OBJECT_IS_COMBINED ? 's' : 't';
    if (info->flags & OBJECT_IS_WRITABLE || info->dimension == SpvDimSubpassData)
        kind = 'I';
    text_format(text, "%s%c%s%c", scalar_notation(image_texel_scalar(image))->prefix, kind,
                info->flags & OBJECT_IS_ARRAYED ? "A" : "",
                dimension_notations[info->dimension].mangled);
    if (image->element && image->element->components < 4)
        text_add_unsigned(text, image->element->components);
    text_add(text, info->flags & OBJECT_IS_MULTISAMPLED ? "M" : "");
}

static void mangle_opaque(Dumper *dumper, Text *text, const Type *type)
{
    if (type->kind == TYPE_STRUCT) {
        text_format(text, "struct-%s", type->record->name ? type->record->name : "");
        VEC_EACH (i, type->record->fields) {
            text_add_char(text, '-');
            mangle(dumper, text, type_part(type, i));
        }
    } else if (type_is_buffer(type)) {
        text_add(text, "block--");
        mangle(dumper, text, buffer_data_type(dumper->types, type));
    } else if (type_is_object_of(type, CLASS_IMAGE)) {
        mangle_image(text, type);
    } else {
        text_add(text,
                 type_is_object_of(type, CLASS_SAMPLER) ? "p" : type_name(dumper->arena, type));
    }
    text_add_char(text, '1');
}

static void mangle(Dumper *dumper, Text *text, const Type *type)
{
    const Type *element = type;
    while (is_array_like(element) || type_is_object_of(element, CLASS_STREAM))
        element = element->element;
    nesting_enter(dumper->compilation, 0);
    if (element->kind == TYPE_MATRIX)
        text_format(text, "m%s%d%d", scalar_notation(element->scalar)->mangled, element->rows,
                    element->columns);
    else if (type_has_scalars(element))
        text_format(text, "%s%s%d", element->kind == TYPE_VECTOR ? "v" : "",
                    scalar_notation(element->scalar)->mangled, element->columns);
    else
        mangle_opaque(dumper, text, element);
    nesting_leave(dumper->compilation);
    for (; is_array_like(type); type = type->element)
        text_format(text, "[%u]", type->length);
    dump_check_size(dumper, text);
}

const char *notation_signature(Dumper *dumper, const Function *function)
{
    Text text = {.arena = dumper->arena};
    add_optional(&text, function->scope_name);
    text_format(&text, "%s(", function->name);
    VEC_EACH (i, function->parameters) {
        const Variable *parameter = function->parameters.items[i];
        if (parameter_is_this(function, parameter))
            continue;
        mangle(dumper, &text, parameter->type);
        text_add_char(&text, ';');
    }
    return text_string(&text);
}

/* The types that HLSL predefines: scalars, vectors, matrices and objects. */
#include "parse/template.h"

enum { MAX_DIMENSION = 4, MAX_PATCH_SIZE = 32 };

/* A built-in template's name and arguments. */
typedef struct {
    const char *name;
    SourceLoc loc;
    TemplateArguments arguments;
} Application;

static ScalarKind scalar_in_force(Parser *parser, ScalarKind scalar, const Name *name,
                                  SourceLoc loc)
{
    const ScalarInfo *info = &scalar_info[scalar];
    if (!parser->compilation->options->enable_16bit_types) {
        if (info->bits == 16)
            report_error(parser->compilation, loc, "'%s' needs 16-bit types (-enable-16bit-types)",
                         name->text);
        return scalar;
    }
    if (scalar != SCALAR_HALF && !info->is_relaxed)
        return scalar;
    return info->is_float ? SCALAR_FLOAT16 : info->is_signed ? SCALAR_INT16 : SCALAR_UINT16;
}

static const Type *numeric_type(Parser *parser, const Name *name, SourceLoc loc)
{
    NumericWord shape = word_numeric((Word)name->word);
    ScalarKind scalar = scalar_in_force(parser, shape.scalar, name, loc);
    return type_matrix(parser->types, scalar, shape.rows, shape.columns);
}

static bool check_count(Parser *parser, const Application *use, uint32_t least, uint32_t most)
{
    uint32_t count = use->arguments.count;
    for (uint32_t i = 0; i < count; i++) {
        if (use->arguments.items[i].type == parser->types->error)
            return false;
    }
    if (count < least || count > most)
        report_error(parser->compilation, use->loc, "too %s template arguments for '%s'",
                     count < least ? "few" : "many", use->name);
    return count >= least && count <= most;
}

/* Leaves `value` as it is if the argument is absent. */
static bool integer_argument(Parser *parser, const Application *use, uint32_t index, uint32_t least,
                             uint32_t most, uint32_t *value)
{
    if (index >= use->arguments.count)
        return true;
    Expr *constant = use->arguments.items[index].constant;
    int64_t given = -1;
    if (constant && !sema_require_integer(&parser->sema, constant, "a template argument", &given))
        return false;
    if (given < least || given > most) {
        report_error(parser->compilation, use->loc,
                     "argument %u of '%s' must be an integer from %u to %u", index + 1, use->name,
                     least, most);
        return false;
    }
    *value = (uint32_t)given;
    return true;
}

static QualifiedType shaped_type(Parser *parser, const Application *use, bool is_matrix)
{
    QualifiedType result = {parser->types->error, 0};
    uint32_t first = MAX_DIMENSION;
    uint32_t second = MAX_DIMENSION;
    if (!check_count(parser, use, 0, is_matrix ? 3 : 2) ||
        !integer_argument(parser, use, 1, 1, MAX_DIMENSION, &first) ||
        !integer_argument(parser, use, 2, 1, MAX_DIMENSION, &second))
        return result;

    ScalarKind scalar = SCALAR_FLOAT;
    if (use->arguments.count) {
        const TemplateArgument *element = &use->arguments.items[0];
        if (!element->type || element->type->kind != TYPE_SCALAR) {
            report_error(parser->compilation, use->loc,
                         "the components of a %s must have a scalar type", use->name);
            return result;
        }
        scalar = (ScalarKind)element->type->scalar;
        result.qualifiers = element->qualifiers & (QUALIFIER_SNORM | QUALIFIER_UNORM);
    }
    result.type = is_matrix ? type_matrix(parser->types, scalar, first, second)
                            : type_vector(parser->types, scalar, first);
    return result;
}

/* Null if an object of that class can hold `element`; else what it can hold. */
static const char *element_requirement(const Parser *parser, ObjectClass object_class,
                                       const Type *element)
{
    if (object_class == CLASS_IMAGE) {
        bool fits = element->components <= MAX_DIMENSION &&
                    (element->kind == TYPE_STRUCT ? parser->rules->has_struct_texels
                                                  : type_is_numeric(element));
        return fits ? NULL : "a scalar or a vector";
    }
    if (object_class == CLASS_BLOCK || object_class == CLASS_NODE_RECORDS ||
        object_class == CLASS_NODE_OUTPUT)
        return element->kind == TYPE_STRUCT ? NULL : "a struct";
    return NULL;
}

static bool set_element(Parser *parser, const Application *use, Type *pattern)
{
    ObjectClass object_class = (ObjectClass)object_info[pattern->object].object_class;
    const TemplateArgument *argument = &use->arguments.items[0];
    const Type *element = argument->type;
    const char *requirement = "a type";
    if (element) {
        /* A struct may point at itself. */
        if (object_class == CLASS_BUFFER_POINTER)
            type_instantiate(parser, element, use->loc);
        else if (type_require_complete(parser, element, use->loc)->kind == TYPE_ERROR)
            return false;
        requirement = element_requirement(parser, object_class, element);
    }
    if (requirement) {
        report_error(parser->compilation, use->loc, "the element of '%s' must be %s", use->name,
                     requirement);
        return false;
    }

    pattern->element = element;
    if (type_without_arrays(element)->kind == TYPE_MATRIX)
        pattern->majorness = (uint8_t)majorness_in_force(parser, argument->qualifiers);
    if (object_class == CLASS_IMAGE)
        pattern->norm = argument->qualifiers & QUALIFIER_SNORM   ? NORM_SIGNED
                        : argument->qualifiers & QUALIFIER_UNORM ? NORM_UNSIGNED
                                                                 : NORM_NONE;
    return true;
}

static bool fill_object(Parser *parser, const Application *use, Type *pattern)
{
    const ObjectInfo *info = &object_info[pattern->object];
    switch (info->object_class) {
    case CLASS_IMAGE:
        pattern->element = type_vector(parser->types, SCALAR_FLOAT, MAX_DIMENSION);
        return check_count(parser, use, 0, info->flags & OBJECT_IS_MULTISAMPLED ? 2 : 1) &&
               integer_argument(parser, use, 1, 0, INT32_MAX, &pattern->length) &&
               (!use->arguments.count || set_element(parser, use, pattern));
    case CLASS_STRUCTURED:
    case CLASS_BLOCK:
    case CLASS_STREAM:
        return check_count(parser, use, 1, 1) && set_element(parser, use, pattern);
    case CLASS_NODE_RECORDS:
    case CLASS_NODE_OUTPUT:
        if (pattern->object == OBJECT_EMPTY_NODE_INPUT ||
            pattern->object == OBJECT_EMPTY_NODE_OUTPUT)
            return check_count(parser, use, 0, 0);
        return check_count(parser, use, 1, 1) && set_element(parser, use, pattern);
    case CLASS_PATCH:
        return check_count(parser, use, 2, 2) && set_element(parser, use, pattern) &&
               integer_argument(parser, use, 1, 1, MAX_PATCH_SIZE, &pattern->length);
    case CLASS_BUFFER_POINTER:
        return check_count(parser, use, 1, 2) && set_element(parser, use, pattern) &&
               integer_argument(parser, use, 1, 0, INT32_MAX, &pattern->length);
    case CLASS_RAY_QUERY:
        return check_count(parser, use, 1, 2) &&
               integer_argument(parser, use, 0, 0, UINT32_MAX, &pattern->length);
    default:
        return check_count(parser, use, 0, 0);
    }
}

static const Type *object_type(Parser *parser, const Application *use, ObjectKind kind)
{
    if (kind == OBJECT_NODE_OUTPUT_ARRAY || kind == OBJECT_EMPTY_NODE_OUTPUT_ARRAY) {
        const Type *output = object_type(parser, use, kind - 1);
        return output->kind == TYPE_ERROR ? output : type_array(parser->types, output, 0);
    }
    /* Without Direct3D 9's functions, its sampler types are plain samplers. */
    bool is_dx9 = kind >= OBJECT_DX9_SAMPLER_1D && kind <= OBJECT_DX9_SAMPLER_CUBE;
    if (is_dx9 && !parser->compilation->options->dx9_compatible)
        kind = OBJECT_SAMPLER;
    Type pattern = {.kind = TYPE_OBJECT, .object = (uint8_t)kind};
    return fill_object(parser, use, &pattern) ? type_intern(parser->types, pattern)
                                              : parser->types->error;
}

/* `std::is_same<A, B>` is a struct whose `value` is the answer. */
static const Type *same_type(Parser *parser, const Application *use)
{
    if (!check_count(parser, use, 2, 2))
        return parser->types->error;
    TemplateArgument *arguments = use->arguments.items;
    bool is_same =
        arguments_equal((TemplateArguments){arguments, 1}, (TemplateArguments){arguments + 1, 1});
    const Type **type = &parser->truth_types[is_same];
    if (!*type) {
        *type = record_new(parser, is_same ? "std::true_type" : "std::false_type", use->loc,
                           parser->file_scope);
        RecordScope *record = (*type)->record->scope;
        record->is_defined = true;
        record_complete(parser, *type);
        Symbol *value = scope_add(parser, &record->scope, SYMBOL_CONSTANT,
                                  parser_intern(parser, "value"), use->loc);
        value->constant = sema_integer(&parser->sema, use->loc, SCALAR_BOOL, is_same);
    }
    return *type;
}

static bool is_spirv_word(Word word)
{
    if (word >= WORD_OBJECT)
        return object_info[word - WORD_OBJECT].object_class == CLASS_SPIRV;
    return word >= WORD_INTEGRAL_CONSTANT && word <= WORD_EXT_RESULT_ID;
}

QualifiedType parse_builtin_type(Parser *parser, const Name *name, SourceLoc loc)
{
    Word word = (Word)name->word;
    if (word >= WORD_NUMERIC)
        return (QualifiedType){numeric_type(parser, name, loc), 0};
    if (word == WORD_VOID || word == WORD_STRING)
        return (QualifiedType){word == WORD_VOID ? parser->types->void_type : parser->types->string,
                               0};
    if (is_spirv_word(word))
        return (QualifiedType){parse_spirv_type(parser, word, loc), 0};

    if (word == WORD_DIRECT3D_ONLY) {
        report_error(parser->compilation, loc, "'%s' is not supported for Vulkan", name->text);
        if (at(parser, TOKEN_LESS))
            skip_template_arguments(parser);
        return (QualifiedType){parser->types->error, 0};
    }

    Application use = {.name = name->text, .loc = loc};
    if (at(parser, TOKEN_LESS))
        use.arguments = parse_template_arguments(parser);
    switch (word) {
    case WORD_VECTOR:
    case WORD_MATRIX:
        return shaped_type(parser, &use, word == WORD_MATRIX);
    case WORD_IS_SAME:
        return (QualifiedType){same_type(parser, &use), 0};
    case WORD_SAMPLER:
        return (QualifiedType){object_type(parser, &use, OBJECT_DX9_SAMPLER_2D), 0};
    default:
        return (QualifiedType){object_type(parser, &use, (ObjectKind)(word - WORD_OBJECT)), 0};
    }
}

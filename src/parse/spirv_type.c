/* Types written in inline SPIR-V. `vk::integral_constant` and `vk::Literal` are such types too,
 * with no opcode and one operand, so that they can pass through templates. */
#include "parse/grammar.h"

static const Type *intern_spirv(Parser *parser, ObjectKind kind, const SpirvType *pattern)
{
    const SpirvType *spirv = arena_copy(parser->arena, pattern, sizeof *pattern);
    return type_intern(parser->types,
                       (Type){.kind = TYPE_OBJECT, .object = (uint8_t)kind, .spirv = spirv});
}

/* The type that `vk::ext_type<id>` names. A call fills it in, perhaps after its first use; until
 * then only its size tells it from the others. */
static const Type *numbered_type(Parser *parser, uint32_t id)
{
    const Type *type = map_get(&parser->numbered_types, id);
    if (!type) {
        type = intern_spirv(parser, OBJECT_SPIRV_OPAQUE_TYPE, &(SpirvType){.size = id});
        map_put(parser->arena, &parser->numbered_types, id, (void *)type);
    }
    return type;
}

static const Type *wrap_operand(Parser *parser, SpirvOperand operand)
{
    SpirvType pattern = {0};
    VEC_PUSH(parser->arena, pattern.operands, operand);
    return intern_spirv(parser, OBJECT_SPIRV_OPAQUE_TYPE, &pattern);
}

static SpirvOperand unwrap_operand(const Type *type)
{
    if (type_is_object_of(type, CLASS_SPIRV) && !type->spirv->opcode && type->spirv->operands.count)
        return type->spirv->operands.items[0];
    return (SpirvOperand){.kind = SPIRV_OPERAND_TYPE, .type = type};
}

static bool get_word(Parser *parser, const TemplateArgument *argument, uint32_t *word)
{
    int64_t value = 0;
    bool is_integer = argument->constant && sema_require_integer(&parser->sema, argument->constant,
                                                                 "a template argument", &value);
    *word = (uint32_t)value;
    return is_integer;
}

/* Each of these gives null if the arguments have the wrong form. */
static const Type *integral_constant(Parser *parser, TemplateArguments arguments, SourceLoc loc)
{
    if (arguments.count != 2 || !arguments.items[0].type || !arguments.items[1].constant)
        return NULL;
    const Type *type = arguments.items[0].type;
    if (type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM)
        return NULL;
    Expr *value = sema_evaluate(&parser->sema,
                                sema_cast(&parser->sema, loc, type, arguments.items[1].constant));
    if (!value || expr_is_error(value))
        return NULL;
    return wrap_operand(parser,
                        (SpirvOperand){SPIRV_OPERAND_CONSTANT, type->value, value->scalars[0]});
}

static const Type *literal(Parser *parser, TemplateArguments arguments)
{
    if (arguments.count != 1 || !arguments.items[0].type)
        return NULL;
    SpirvOperand operand = unwrap_operand(arguments.items[0].type);
    if (operand.kind != SPIRV_OPERAND_CONSTANT)
        return NULL;
    operand.kind = SPIRV_OPERAND_LITERAL;
    return wrap_operand(parser, operand);
}

static const Type *instruction_type(Parser *parser, ObjectKind kind, TemplateArguments arguments,
                                    SourceLoc loc)
{
    SpirvType pattern = {0};
    uint32_t *const header[] = {&pattern.opcode, &pattern.size, &pattern.alignment};
    uint32_t header_count = kind == OBJECT_SPIRV_TYPE ? COUNT_OF(header) : 1;
    if (arguments.count < header_count)
        return NULL;
    for (uint32_t i = 0; i < arguments.count; i++) {
        const TemplateArgument *argument = &arguments.items[i];
        if (i < header_count ? !get_word(parser, argument, header[i]) : !argument->type)
            return NULL;
        if (i < header_count)
            continue;
        type_instantiate(parser, argument->type, loc);
        VEC_PUSH(parser->arena, pattern.operands, unwrap_operand(argument->type));
    }
    return pattern.opcode ? intern_spirv(parser, kind, &pattern) : NULL;
}

static TemplateArgument constant_argument(Parser *parser, const Type *type, Scalar value)
{
    return (TemplateArgument){.constant = expr_scalar(parser->arena, 0, type, value)};
}

TemplateArguments spirv_type_arguments(Parser *parser, const Type *type, Word word)
{
    const SpirvType *spirv = type->spirv;
    SpirvOperand wrapped = unwrap_operand(type);
    TemplateArguments arguments = {0};
    const uint32_t header[] = {spirv->opcode, spirv->size, spirv->alignment};
    arguments.items =
        ARENA_ARRAY(parser->arena, TemplateArgument, COUNT_OF(header) + spirv->operands.count);
    if (word == WORD_INTEGRAL_CONSTANT && wrapped.kind == SPIRV_OPERAND_CONSTANT) {
        arguments.items[arguments.count++].type = wrapped.type;
        arguments.items[arguments.count++] = constant_argument(parser, wrapped.type, wrapped.value);
    } else if (word == WORD_LITERAL && wrapped.kind == SPIRV_OPERAND_LITERAL) {
        wrapped.kind = SPIRV_OPERAND_CONSTANT;
        arguments.items[arguments.count++].type = wrap_operand(parser, wrapped);
    } else if (word == (Word)(WORD_OBJECT + type->object) && spirv->opcode) {
        for (uint32_t i = 0; i < (type->object == OBJECT_SPIRV_TYPE ? COUNT_OF(header) : 1); i++)
            arguments.items[arguments.count++] = constant_argument(
                parser, type_scalar(parser->types, SCALAR_UINT), (Scalar){.u = header[i]});
        VEC_EACH (i, spirv->operands) {
            SpirvOperand operand = spirv->operands.items[i];
            arguments.items[arguments.count++].type =
                operand.kind == SPIRV_OPERAND_TYPE ? operand.type : wrap_operand(parser, operand);
        }
    }
    return arguments;
}

static const Type *or_error(Parser *parser, const Type *type, SourceLoc loc, const char *form)
{
    if (!type)
        report_error(parser->compilation, loc, "this type has the form 'vk::%s'", form);
    return type ? type : parser->types->error;
}

const Type *parse_spirv_type(Parser *parser, Word word, SourceLoc loc)
{
    TemplateArguments arguments = parse_template_arguments(parser);
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i].type == parser->types->error)
            return parser->types->error;
    }
    uint32_t id;
    switch (word) {
    case WORD_INTEGRAL_CONSTANT:
        return or_error(parser, integral_constant(parser, arguments, loc), loc,
                        "integral_constant<type, value>");
    case WORD_LITERAL:
        return or_error(parser, literal(parser, arguments), loc,
                        "Literal<vk::integral_constant<type, value>>");
    case WORD_EXT_RESULT_ID:
        return or_error(parser, arguments.count == 1 ? arguments.items[0].type : NULL, loc,
                        "ext_result_id<type>");
    case WORD_EXT_TYPE:
        if (arguments.count == 1 && get_word(parser, arguments.items, &id))
            return numbered_type(parser, id);
        return or_error(parser, NULL, loc, "ext_type<id>");
    default: {
        ObjectKind kind = (ObjectKind)(word - WORD_OBJECT);
        return or_error(parser, instruction_type(parser, kind, arguments, loc), loc,
                        kind == OBJECT_SPIRV_TYPE ? "SpirvType<opcode, size, alignment, types...>"
                                                  : "SpirvOpaqueType<opcode, types...>");
    }
    }
}

/* Every spelling of a SPIR-V type is one type, so it gathers the needs of all its aliases. */
void spirv_type_add_attributes(Parser *parser, const Type *type, Attribute *attributes)
{
    SpirvType *spirv = (SpirvType *)type->spirv;
    spirv->attributes = attributes_join(parser, attributes, spirv->attributes);
}

Expr *spirv_type_define(Parser *parser, const Call *call, const Function *function)
{
    Sema *sema = &parser->sema;
    const Attribute *definition = attribute_find(function->attributes, ATTRIBUTE_EXT_TYPE_DEF);
    SpirvType *spirv =
        (SpirvType *)numbered_type(parser, (uint32_t)attribute_integer(definition, 0))->spirv;
    *spirv = (SpirvType){.opcode = (uint32_t)attribute_integer(definition, 1),
                         .attributes = function->attributes};

    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        SpirvOperand operand = {.kind = SPIRV_OPERAND_TYPE, .type = parameter->type};
        if (!attribute_find(parameter->attributes, ATTRIBUTE_EXT_REFERENCE)) {
            Expr *argument = call->arguments.items[i];
            Expr *value = sema_evaluate(sema, sema_convert(sema, argument, parameter->type));
            if (!value || value->kind != EXPR_CONSTANT)
                return sema_error(sema, argument->loc, "a type's operand must be a constant");
            operand.kind = attribute_find(parameter->attributes, ATTRIBUTE_EXT_LITERAL)
                               ? SPIRV_OPERAND_LITERAL
                               : SPIRV_OPERAND_CONSTANT;
            operand.value = value->scalars[0];
        }
        VEC_PUSH(parser->arena, spirv->operands, operand);
    }
    Expr *nothing = sema_integer(sema, call->loc, SCALAR_INT, 0);
    return sema_cast(sema, call->loc, parser->types->void_type, nothing);
}

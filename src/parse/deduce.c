/* Matching patterns: against types to deduce parameters, and against each other to order them. */
#include "parse/template.h"

static bool argument_equals(TemplateArgument left, TemplateArgument right)
{
    if (left.constant && right.constant)
        return left.constant->scalars[0].u == right.constant->scalars[0].u;
    return left.type == right.type && !((left.qualifiers ^ right.qualifiers) & IDENTITY_QUALIFIERS);
}

bool arguments_equal(TemplateArguments left, TemplateArguments right)
{
    bool are_equal = left.count == right.count;
    for (uint32_t i = 0; are_equal && i < left.count; i++)
        are_equal = argument_equals(left.items[i], right.items[i]);
    return are_equal;
}

bool deduction_begin(Parser *parser, Deduction *deduction, const TemplateForm *form,
                     TemplateArguments given)
{
    *deduction = (Deduction){ARENA_ARRAY(parser->arena, TemplateArgument, form->parameters.count),
                             given.count};
    for (uint32_t i = 0; i < given.count && i < form->parameters.count; i++)
        deduction->values[i] = given.items[i];
    return given.count <= form->parameters.count;
}

static TemplateArgument of_type(const Type *type)
{
    return (TemplateArgument){.type = type};
}

static TemplateArgument of_number(Parser *parser, uint32_t value)
{
    return (TemplateArgument){.constant = sema_integer(&parser->sema, 0, SCALAR_UINT, value)};
}

static bool deduce_parts(Parser *parser, Deduction *deduction, const Pattern *pattern,
                         TemplateArguments actual)
{
    bool matches = true;
    for (uint32_t i = 0; matches && i < pattern->parts.count && i < actual.count; i++)
        matches = deduce(parser, deduction, pattern->parts.items[i], actual.items[i]);
    return matches;
}

/* Whether nothing is left to deduce, so that a conversion may make up the difference. */
static bool is_settled(const Deduction *deduction, const Pattern *pattern)
{
    if (pattern->kind == PATTERN_PARAMETER)
        return pattern->parameter < deduction->given_count;
    if (pattern->kind == PATTERN_INSTANCE && !pattern->template &&
        pattern->parameter >= deduction->given_count)
        return false;
    VEC_EACH (i, pattern->parts) {
        if (!is_settled(deduction, pattern->parts.items[i]))
            return false;
    }
    return true;
}

static bool deduce_builtin(Parser *parser, Deduction *deduction, const Pattern *pattern,
                           const Type *type)
{
    if (type_is_object_of(type, CLASS_SPIRV)) {
        TemplateArguments arguments = spirv_type_arguments(parser, type, pattern->word);
        return arguments.count == pattern->parts.count &&
               deduce_parts(parser, deduction, pattern, arguments);
    }
    TemplateArgument parts[3] = {of_type(type->element), of_number(parser, type->length)};
    if (pattern->word == WORD_VECTOR || pattern->word == WORD_MATRIX) {
        if (type->kind != (pattern->word == WORD_VECTOR ? TYPE_VECTOR : TYPE_MATRIX))
            return false;
        parts[0] = of_type(type_scalar(parser->types, (ScalarKind)type->scalar));
        parts[1] = of_number(parser, type->kind == TYPE_VECTOR ? type->columns : type->rows);
        parts[2] = of_number(parser, type->columns);
    } else if (type->kind != TYPE_OBJECT || pattern->word != (Word)(WORD_OBJECT + type->object)) {
        return false;
    } else if (type->object == OBJECT_RAY_QUERY) {
        parts[0] = parts[1];
        parts[1] = of_number(parser, 0);
    }
    return deduce_parts(parser, deduction, pattern, (TemplateArguments){parts, COUNT_OF(parts)});
}

/* The instance of `template`, or of any if it is null, that `type` is or derives from, or null. */
static const Instance *instance_within(const Type *type, const Template *template)
{
    if (type->kind != TYPE_STRUCT || !type->record->scope)
        return NULL;
    const Instance *instance = type->record->scope->instance;
    if (instance && (!template || instance->template == template))
        return instance;
    const Variables *fields = &type->record->fields;
    instance = NULL;
    for (uint32_t i = 0; !instance && i < fields->count && fields->items[i]->is_base; i++)
        instance = instance_within(fields->items[i]->type, template);
    return instance;
}

static bool deduce_parameter(Deduction *deduction, const Pattern *pattern, TemplateArgument actual)
{
    TemplateArgument *value = &deduction->values[pattern->parameter];
    if (pattern->is_const)
        actual.qualifiers &= ~(uint32_t)QUALIFIER_CONST;
    if (!value->type && !value->constant)
        *value = actual;
    return argument_equals(*value, actual);
}

bool deduce(Parser *parser, Deduction *deduction, const Pattern *pattern, TemplateArgument actual)
{
    if (is_settled(deduction, pattern))
        return true;
    if (pattern->kind == PATTERN_PARAMETER)
        return deduce_parameter(deduction, pattern, actual);
    const Type *type = actual.type;
    if (!type)
        return false;
    if (pattern->kind == PATTERN_BUILTIN)
        return deduce_builtin(parser, deduction, pattern, type);
    if (pattern->kind == PATTERN_ARRAY) {
        TemplateArgument parts[] = {of_type(type->element), of_number(parser, type->length)};
        return type->kind == TYPE_ARRAY &&
               deduce_parts(parser, deduction, pattern, (TemplateArguments){parts, 2});
    }
    const Instance *instance = instance_within(type, pattern->template);
    if (instance && !pattern->template &&
        !deduce_parameter(deduction, pattern,
                          of_type(template_as_argument(parser, instance->template))))
        return false;
    return instance && deduce_parts(parser, deduction, pattern, instance->arguments);
}

static bool type_is_literal(const Type *type)
{
    return type_is_numeric(type) && scalar_is_literal(type->scalar);
}

bool deduce_from_call(Parser *parser, Deduction *deduction, const TemplateForm *form,
                      ExprList arguments)
{
    if (arguments.count > form->patterns.count)
        return false;
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Type *type = arguments.items[i]->type;
        if (!type_is_literal(type) &&
            !deduce(parser, deduction, form->patterns.items[i], of_type(type)))
            return false;
    }
    /* A literal decides only what no other argument does. */
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Type *type = arguments.items[i]->type;
        if (!type_is_literal(type))
            continue;
        ScalarKind scalar = scalar_without_context(type->scalar);
        deduce(parser, deduction, form->patterns.items[i],
               of_type(type_with_scalar(parser->types, type, scalar)));
    }
    return true;
}

/* Both patterns are known to match one type, so opaque parts in one place are equal. */
static bool pattern_covers(const Pattern **bound, const Pattern *general, const Pattern *special)
{
    if (general->kind == PATTERN_PARAMETER) {
        const Pattern *earlier = bound[general->parameter];
        bound[general->parameter] = special;
        return !earlier ||
               (earlier->kind == special->kind && earlier->parameter == special->parameter);
    }
    if (special->kind == PATTERN_OPAQUE)
        return true;
    if (general->kind != special->kind)
        return is_settled(&(Deduction){0}, special);
    bool covers = !general->template || general->template == special->template;
    for (uint32_t i = 0; covers && i < general->parts.count && i < special->parts.count; i++)
        covers = pattern_covers(bound, general->parts.items[i], special->parts.items[i]);
    return covers;
}

bool form_covers(Parser *parser, const TemplateForm *general, const TemplateForm *special)
{
    const Pattern **bound = ARENA_ARRAY(parser->arena, const Pattern *, general->parameters.count);
    bool covers = true;
    for (uint32_t i = 0; covers && i < general->patterns.count && i < special->patterns.count;
         i++) {
        const Pattern *ours = general->patterns.items[i];
        const Pattern *theirs = special->patterns.items[i];
        /* A function's parameter may be `const` or not, and accepts the same. */
        covers = pattern_covers(bound, ours, theirs) &&
                 (!general->arguments || !ours->is_const || theirs->is_const);
    }
    return covers;
}

/* Binds a template's parameters to its arguments, which are completed and checked on the way. */
#include "parse/template.h"

void form_replay(Parser *parser, Replay *replay, const TemplateForm *form, const Token *start,
                 Scope *bindings)
{
    replay_begin(parser, replay, start, bindings);
    parser->horizon = form->horizon;
}

static TemplateArgument read_default(Parser *parser, const TemplateForm *form, const Token *start,
                                     Scope *bindings)
{
    Replay replay;
    form_replay(parser, &replay, form, start, bindings);
    nesting_enter(parser->compilation, start->loc);
    TemplateArgument value = parse_template_argument(parser);
    nesting_leave(parser->compilation);
    replay_end(parser, &replay);
    return value;
}

/* The constant as the parameter's type; null after an error. */
static Expr *convert_value(Parser *parser, const TemplateForm *form,
                           const TemplateParameter *parameter, Expr *value, Scope *bindings)
{
    Replay replay;
    form_replay(parser, &replay, form, parameter->type, bindings);
    const Type *type = parse_type(parser).type;
    replay_end(parser, &replay);
    int64_t integer;
    if (type->kind == TYPE_ERROR ||
        !sema_require_integer(&parser->sema, value, "a template argument", &integer))
        return NULL;
    if ((type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) ||
        scalar_info[type->scalar].is_float) {
        report_error(parser->compilation, parameter->loc,
                     "a template parameter must be a type, an integer or an enum");
        return NULL;
    }
    return expr_scalar(parser->arena, value->loc, type,
                       scalar_convert((Scalar){.i = integer}, SCALAR_INT64, type->scalar));
}

const Type *template_as_argument(Parser *parser, Template *template)
{
    if (!template->stand_in) {
        template->stand_in =
            record_new(parser, template->name->text, template->loc, parser->file_scope);
        template->stand_in->record->scope->stands_for = template;
    }
    return template->stand_in;
}

static Template *argument_template(const TemplateArgument *argument)
{
    const Type *type = argument->type;
    return type && type->kind == TYPE_STRUCT && type->record->scope
               ? type->record->scope->stands_for
               : NULL;
}

/* Null if the argument is of the parameter's kind. */
static const char *argument_problem(const TemplateParameter *parameter,
                                    const TemplateArgument *argument)
{
    if (!argument->type && !argument->constant)
        return "is missing";
    if (parameter->type)
        return argument->constant ? NULL : "must be a constant";
    if (parameter->is_template)
        return argument_template(argument) ? NULL : "must be a template";
    return argument->type && !argument_template(argument) ? NULL : "must be a type";
}

static void bind_argument(Parser *parser, Scope *bindings, const TemplateParameter *parameter,
                          const TemplateArgument *argument)
{
    Symbol *symbol = scope_add(parser, bindings, SYMBOL_TYPE, parameter->name, parameter->loc);
    if (parameter->type) {
        symbol->kind = SYMBOL_CONSTANT;
        symbol->constant = argument->constant;
    } else if (parameter->is_template) {
        symbol->kind = SYMBOL_TYPE_TEMPLATE;
        symbol->template = argument_template(argument);
    } else {
        symbol->type = argument->type;
        symbol->qualifiers = argument->qualifiers;
    }
}

static bool complete_argument(Parser *parser, const TemplateForm *form, uint32_t index,
                              TemplateArgument *value, Scope *bindings, SourceLoc loc)
{
    const TemplateParameter *parameter = &form->parameters.items[index];
    uint32_t error_count = parser->compilation->error_count;
    if (!value->type && !value->constant && parameter->default_argument)
        *value = read_default(parser, form, parameter->default_argument, bindings);
    if (parser->compilation->error_count != error_count)
        report_note(parser->compilation, loc,
                    "in the default for template argument %u, needed here", index + 1);
    if (value->type && value->type->kind == TYPE_ERROR)
        return false;
    const char *problem = argument_problem(parameter, value);
    if (problem) {
        report_error(parser->compilation, loc, "template argument %u %s", index + 1, problem);
        return false;
    }
    value->qualifiers &= IDENTITY_QUALIFIERS;
    if (parameter->type)
        value->constant = convert_value(parser, form, parameter, value->constant, bindings);
    return value->type || value->constant;
}

Scope *form_bind(Parser *parser, const TemplateForm *form, TemplateArgument *values, SourceLoc loc)
{
    Scope *bindings = scope_new(parser, SCOPE_TEMPLATE, form->scope);
    VEC_EACH (i, form->parameters) {
        const TemplateParameter *parameter = &form->parameters.items[i];
        if (!complete_argument(parser, form, i, &values[i], bindings, loc))
            return NULL;
        if (parameter->name)
            bind_argument(parser, bindings, parameter, &values[i]);
    }
    return bindings;
}

/* Instances of function templates. A call needs only their signatures; the bodies of those that
 * are chosen, and of the methods of struct templates, are checked at the end of the file. */
#include "parse/template.h"

/* The signature, with its body saved; null if the substitution fails. */
static Function *substitute(Parser *parser, Instance *instance, Scope *bindings)
{
    const TemplateForm *form = instance->template->declaration;
    Replay replay;
    form_replay(parser, &replay, form, form->start, bindings);
    parser->instance = instance;
    Specifiers specifiers = {0};
    Declarator declarator = {0};
    specifiers.attributes = attributes_join(parser, form->attributes, parse_attributes(parser));
    parse_specifiers(parser, &specifiers);
    specifiers_require_type(parser, &specifiers);
    parse_declarator_name(parser, &declarator);
    Function *function = parse_signature(parser, &specifiers, &declarator);
    function_save_body(parser, function, bindings, true);
    return replay_end(parser, &replay) ? function : NULL;
}

static Function *instantiate(Parser *parser, Template *template, TemplateArgument *values,
                             SourceLoc loc)
{
    const TemplateForm *form = template->declaration;
    TemplateArguments arguments = {values, form->parameters.count};
    const Instance *known = instance_find(parser, template, arguments);
    if (known)
        return known->function;

    Replay trial;
    replay_begin_trial(parser, &trial);
    Scope *bindings = form_bind(parser, form, values, loc);
    Instance *instance = bindings ? instance_find(parser, template, arguments) : NULL;
    if (bindings && !instance) {
        instance = instance_new(parser, template, arguments, loc);
        instance->function = substitute(parser, instance, bindings);
    }
    replay_end(parser, &trial);
    return instance ? instance->function : NULL;
}

static bool deduce_call(Parser *parser, Deduction *deduction, const TemplateForm *form,
                        const Call *call)
{
    TemplateArguments given = {(TemplateArgument *)call->template_arguments,
                               call->template_argument_count};
    return deduction_begin(parser, deduction, form, given) &&
           deduce_from_call(parser, deduction, form, call->arguments);
}

/* An instance with its template, which an explicit specialisation of it no longer knows. */
typedef struct {
    Function *function;
    const TemplateForm *form;
} Fit;

typedef VEC(Fit) Fits;

static bool is_more_specialized(Parser *parser, Fit fit, Fit other)
{
    return form_covers(parser, other.form, fit.form) && !form_covers(parser, fit.form, other.form);
}

static void insert_in_order(Parser *parser, Fits *fits, Fit fit)
{
    uint32_t place = 0;
    while (place < fits->count && !is_more_specialized(parser, fit, fits->items[place]))
        place++;
    VEC_PUSH(parser->arena, *fits, fit);
    for (uint32_t i = fits->count - 1; i > place; i--)
        fits->items[i] = fits->items[i - 1];
    fits->items[place] = fit;
}

void templates_add_candidates(Parser *parser, const Templates *templates, const Call *call,
                              Functions *candidates)
{
    Fits fits = {0};
    VEC_EACH (i, *templates) {
        Template *template = templates->items[i];
        Deduction deduction;
        if (template->only_defines || !deduce_call(parser, &deduction, template->declaration, call))
            continue;
        Function *function = instantiate(parser, template, deduction.values, call->loc);
        if (function)
            insert_in_order(parser, &fits, (Fit){function, template->declaration});
    }
    VEC_EACH (i, fits)
        VEC_PUSH(parser->arena, *candidates, fits.items[i].function);
}

static const char substitution_failed[] = "substitution failed";

/* Null if the template gave a candidate. */
static const char *rejection(Parser *parser, Template *template, const Call *call)
{
    const TemplateForm *form = template->declaration;
    Deduction deduction;
    if (call->template_argument_count > form->parameters.count)
        return "it has fewer template parameters";
    if (call->arguments.count > form->patterns.count)
        return "it takes fewer arguments";
    if (!deduce_call(parser, &deduction, form, call))
        return "the arguments' types do not fit its parameters, or disagree";
    VEC_EACH (i, form->parameters) {
        const TemplateParameter *parameter = &form->parameters.items[i];
        if (!deduction.values[i].type && !deduction.values[i].constant &&
            !parameter->default_argument)
            return arena_format(parser->arena, "'%s' cannot be deduced",
                                parameter->name ? parameter->name->text : "an unnamed parameter");
    }
    return instantiate(parser, template, deduction.values, call->loc) ? NULL : substitution_failed;
}

/* Substitutes again, aloud, and makes notes of the errors. */
static void explain_substitution(Parser *parser, Template *template, const Call *call)
{
    Compilation *compilation = parser->compilation;
    uint32_t first = compilation->diagnostics.count;
    Deduction deduction;
    deduce_call(parser, &deduction, template->declaration, call);
    Scope *bindings = form_bind(parser, template->declaration, deduction.values, call->loc);
    TemplateArguments arguments = {deduction.values, template->declaration->parameters.count};
    Instance *instance = bindings ? instance_find(parser, template, arguments) : NULL;
    if (instance)
        substitute(parser, instance, bindings);
    for (uint32_t i = first; i < compilation->diagnostics.count; i++)
        compilation->diagnostics.items[i].severity = SEVERITY_NOTE;
}

void templates_explain(Parser *parser, const Templates *templates, const Call *call)
{
    bool drops_notes = parser->compilation->dropping_notes;
    VEC_EACH (i, *templates) {
        Template *template = templates->items[i];
        const char *reason = template->only_defines ? NULL : rejection(parser, template, call);
        parser->compilation->dropping_notes = drops_notes;
        if (reason)
            report_note(parser->compilation, template->loc, "candidate template '%s': %s",
                        template->name->text, reason);
        if (reason == substitution_failed && !drops_notes)
            explain_substitution(parser, template, call);
        parser->compilation->dropping_notes = drops_notes;
    }
}

static Function *instance_with_signature(Parser *parser, Template *template,
                                         TemplateArguments given, const Function *definition)
{
    const TemplateForm *form = template->declaration;
    Variables parameters = function_parameters(definition);
    Deduction deduction;
    if (!deduction_begin(parser, &deduction, form, given) ||
        parameters.count > form->patterns.count)
        return NULL;
    VEC_EACH (i, parameters)
        deduce(parser, &deduction, form->patterns.items[i],
               (TemplateArgument){.type = parameters.items[i]->type});
    deduce(parser, &deduction, form->result, (TemplateArgument){.type = definition->result.type});
    Function *function = instantiate(parser, template, deduction.values, definition->loc);
    return function && function->result.type == definition->result.type &&
                   function_same_parameters(function, definition)
               ? function
               : NULL;
}

Function *templates_find_specialized(Parser *parser, const Templates *templates,
                                     const Token *arguments, const Function *definition)
{
    TemplateArguments given = {0};
    if (arguments) {
        Replay replay;
        replay_begin(parser, &replay, arguments, parser->scope);
        given = parse_template_arguments(parser);
        replay_end(parser, &replay);
    }
    Fits fits = {0};
    VEC_EACH (i, *templates) {
        Template *template = templates->items[i];
        Function *function = template->only_defines
                                 ? NULL
                                 : instance_with_signature(parser, template, given, definition);
        if (function)
            insert_in_order(parser, &fits, (Fit){function, template->declaration});
    }
    return fits.count ? fits.items[0].function : NULL;
}

void function_use(Parser *parser, Function *function, SourceLoc loc)
{
    FunctionOrigin *origin = function->origin;
    if (!origin->is_lazy || origin->is_used)
        return;
    origin->is_used = true;
    Instance *instance = origin->instance;
    if (instance && instance->function == function)
        instance->loc = loc;
    VEC_PUSH(parser->arena, parser->used_instances, function);
}

/* A template that was declared before it was defined is two templates. */
static void find_definition(Parser *parser, Function *function)
{
    const Instance *instance = function->origin->instance;
    const Templates *templates = &instance->template->overloads->templates;
    for (uint32_t i = 0; i < templates->count && !function->origin->body; i++) {
        Template *template = templates->items[i];
        Function *definition =
            template->definition &&
                    template->definition->parameters.count == instance->arguments.count
                ? instance_with_signature(parser, template, instance->arguments, function)
                : NULL;
        if (definition && definition->origin && definition->origin->body)
            function_adopt(parser, function, definition);
    }
}

void check_used_instances(Parser *parser)
{
    VEC_EACH (i, parser->used_instances) {
        Function *function = parser->used_instances.items[i];
        const FunctionOrigin *origin = function->origin;
        if (function->body || !origin || !origin->is_lazy)
            continue;
        if (!origin->body && origin->instance && origin->instance->function == function)
            find_definition(parser, function);
        function_replay_body(parser, function);
    }
}

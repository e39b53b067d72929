/* Instances of struct, alias and variable templates, and what all instances share. */
#include "parse/template.h"

enum { MAX_INSTANCES = 100000, MAX_INSTANCE_DEPTH = 256, MAX_NAME_LENGTH = 200, MAX_NOTES = 8 };

static uint64_t instance_key(const Template *template, TemplateArguments arguments)
{
    uint64_t key = pointer_key(template);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const TemplateArgument *argument = &arguments.items[i];
        key = hash_mix(key, argument->constant ? argument->constant->scalars[0].u
                                               : pointer_key(argument->type));
    }
    return key;
}

Instance *instance_find(Parser *parser, const Template *template, TemplateArguments arguments)
{
    MapProbe probe = map_probe(&parser->instances, instance_key(template, arguments));
    Instance *instance = map_next(&probe);
    while (instance &&
           (instance->template != template || !arguments_equal(instance->arguments, arguments)))
        instance = map_next(&probe);
    return instance;
}

Instance *instance_new(Parser *parser, Template *template, TemplateArguments arguments,
                       SourceLoc loc)
{
    Instance *instance = ARENA_NEW(parser->arena, Instance);
    *instance = (Instance){.template = template,
                           .arguments = arguments,
                           .loc = loc,
                           .needed_by = parser->instance,
                           .depth = parser->instance ? parser->instance->depth + 1 : 0};
    if (instance->depth > MAX_INSTANCE_DEPTH)
        report_fatal(parser->compilation, loc, "templates nest deeper than the limit of %d",
                     MAX_INSTANCE_DEPTH);
    if (++parser->instance_count > MAX_INSTANCES)
        report_fatal(parser->compilation, loc, "templates have more instances than the limit of %d",
                     MAX_INSTANCES);
    map_add(parser->arena, &parser->instances, instance_key(template, arguments), instance);
    return instance;
}

static void write_argument(Text *text, const TemplateArgument *argument)
{
    const Expr *constant = argument->constant;
    if (!constant)
        text_format(text, "%s%s", argument->qualifiers & QUALIFIER_CONST ? "const " : "",
                    type_name(text->arena, argument->type));
    else if (constant->type->scalar == SCALAR_BOOL)
        text_add(text, constant->scalars[0].u ? "true" : "false");
    else
        text_format(text, "%lld", (long long)constant->scalars[0].i);
}

static const char *instance_name(Parser *parser, const Instance *instance)
{
    Text text = {.arena = parser->arena};
    text_format(&text, "%s<", instance->template->name->text);
    for (uint32_t i = 0; i < instance->arguments.count; i++) {
        text_add(&text, i ? ", " : "");
        write_argument(&text, &instance->arguments.items[i]);
    }
    /* Names would double with each level of `Pair<T, T>`. */
    if (text.bytes.count > MAX_NAME_LENGTH) {
        text.bytes.count = MAX_NAME_LENGTH;
        text_add(&text, "...");
    }
    text_add_char(&text, '>');
    return text_string(&text);
}

void instance_explain_error(Parser *parser)
{
    const Instance *instance = parser->instance;
    parser->explained_error_count = parser->compilation->error_count;
    for (uint32_t count = 0; instance; instance = instance->needed_by) {
        /* The last of a long chain is in the user's own code. */
        if (++count < MAX_NOTES || !instance->needed_by)
            report_note(parser->compilation, instance->loc, "in '%s', instantiated here",
                        instance_name(parser, instance));
    }
}

/* The arguments with defaults and conversions; null `items` after an error. */
static TemplateArguments complete_arguments(Parser *parser, const Template *template,
                                            TemplateArguments given, SourceLoc loc)
{
    const TemplateForm *form = template->declaration;
    Deduction deduction;
    if (!deduction_begin(parser, &deduction, form, given)) {
        report_error(parser->compilation, loc, "too many template arguments for '%s'",
                     template->name->text);
        return (TemplateArguments){0};
    }
    bool is_valid = form_bind(parser, form, deduction.values, loc) != NULL;
    return (TemplateArguments){is_valid ? deduction.values : NULL, form->parameters.count};
}

/* The scope that binds the form's parameters so that it names the instance; null if none does. */
static Scope *match_form(Parser *parser, const TemplateForm *form, const Instance *instance)
{
    Deduction deduction;
    deduction_begin(parser, &deduction, form, (TemplateArguments){0});
    VEC_EACH (i, form->patterns) {
        if (i >= instance->arguments.count ||
            !deduce(parser, &deduction, form->patterns.items[i], instance->arguments.items[i]))
            return NULL;
    }
    Replay trial;
    replay_begin_trial(parser, &trial);
    Scope *bindings = form_bind(parser, form, deduction.values, instance->loc);
    TemplateArguments named = instance->arguments;
    if (bindings && form->arguments) {
        Replay replay;
        form_replay(parser, &replay, form, form->arguments, bindings);
        named = parse_template_arguments(parser);
        bool is_clean = replay_end(parser, &replay);
        named = is_clean ? complete_arguments(parser, instance->template, named, instance->loc)
                         : (TemplateArguments){0};
    }
    replay_end(parser, &trial);
    return named.items && arguments_equal(named, instance->arguments) ? bindings : NULL;
}

/* Sets the instance's form to the most specialised that matches, and gives its bindings. */
static Scope *choose_form(Parser *parser, Instance *instance)
{
    const Template *template = instance->template;
    if (instance->is_specialized)
        return scope_new(parser, SCOPE_TEMPLATE, instance->form->scope);
    Scope *chosen = NULL;
    VEC_EACH (i, template->specializations) {
        const TemplateForm *form = template->specializations.items[i];
        Scope *bindings = match_form(parser, form, instance);
        if (bindings && (!chosen || !form_covers(parser, form, instance->form))) {
            instance->form = form;
            chosen = bindings;
        }
    }
    if (chosen || !template->definition)
        return chosen;
    instance->form = template->definition;
    return form_bind(parser, instance->form, instance->arguments.items, instance->loc);
}

/* An error in a definition is never a failed substitution. */
static void begin_definition(Parser *parser, Replay *replay, Instance *instance,
                             const TemplateForm *form, const Token *start, Scope *bindings)
{
    form_replay(parser, replay, form, start, bindings);
    parser->instance = instance;
    parser->compilation->mute_depth = 0;
}

void instance_define_member(Parser *parser, Instance *instance, const TemplateForm *member)
{
    if (!form_covers(parser, member, instance->form) ||
        !form_covers(parser, instance->form, member))
        return;
    Scope *bindings = match_form(parser, member, instance);
    if (!bindings)
        return;
    Replay replay;
    begin_definition(parser, &replay, instance, member, member->start, bindings);
    Attribute *attributes = attributes_join(parser, member->attributes, parse_attributes(parser));
    parse_declaration(parser, (Specifiers){.attributes = attributes}, NULL);
    replay_end(parser, &replay);
}

void instance_define_record(Parser *parser, Instance *instance, SourceLoc loc)
{
    if (instance->is_specialized)
        return;
    Scope *bindings = choose_form(parser, instance);
    const Type *type = instance->symbol->type;
    RecordScope *record = type->record->scope;
    if (!bindings || record->is_defined)
        return;
    instance->loc = loc;
    record->scope.parent = bindings;
    record->is_lazy = true;
    Replay replay;
    begin_definition(parser, &replay, instance, instance->form, instance->form->after_name,
                     bindings);
    parse_record_definition(parser, type);
    replay_end(parser, &replay);

    Template *template = instance->template;
    VEC_PUSH(parser->arena, template->defined_records, instance);
    VEC_EACH (i, template->members)
        instance_define_member(parser, instance, template->members.items[i]);
}

static Symbol *declare_record_instance(Parser *parser, Instance *instance)
{
    const Template *template = instance->template;
    const Type *type = record_new(parser, instance_name(parser, instance), template->loc,
                                  template->declaration->scope);
    RecordScope *record = type->record->scope;
    record->instance = instance;
    Symbol *symbol = scope_add(parser, &record->scope, SYMBOL_TYPE, template->name, template->loc);
    symbol->type = type;
    return symbol;
}

/* An alias or a variable is declared in its bindings. */
static Symbol *replay_declaration(Parser *parser, Instance *instance)
{
    const Template *template = instance->template;
    Scope *bindings = choose_form(parser, instance);
    if (!bindings)
        return NULL;
    const TemplateForm *form = instance->form;
    uint32_t mute_depth = parser->compilation->mute_depth;
    Replay replay;
    begin_definition(parser, &replay, instance, form, form->start, bindings);
    Specifiers specifiers = {0};
    if (template->kind == TEMPLATE_ALIAS)
        parser->compilation->mute_depth = mute_depth;
    else
        specifiers.qualifiers = QUALIFIER_STATIC;
    specifiers.attributes = attributes_join(parser, form->attributes, parse_attributes(parser));
    nesting_enter(parser->compilation, instance->loc);
    parse_declaration(parser, specifiers, NULL);
    nesting_leave(parser->compilation);
    parser_end_item(parser, form->start);
    replay_end(parser, &replay);
    Symbol *symbol = scope_find_own(bindings, template->name, FIND_ANY);
    return symbol && (symbol->kind != SYMBOL_TYPE || symbol->type->kind != TYPE_ERROR) ? symbol
                                                                                       : NULL;
}

static bool is_needed_by(const Instance *instance, const Instance *other)
{
    while (instance && instance != other)
        instance = instance->needed_by;
    return instance != NULL;
}

Instance *template_instance(Parser *parser, Template *template, TemplateArguments arguments,
                            SourceLoc loc)
{
    Instance *instance = instance_find(parser, template, arguments);
    if (!instance) {
        arguments = complete_arguments(parser, template, arguments, loc);
        if (!arguments.items)
            return NULL;
        instance = instance_find(parser, template, arguments);
    }
    return instance ? instance : instance_new(parser, template, arguments, loc);
}

Symbol *template_apply(Parser *parser, Template *template, TemplateArguments arguments,
                       SourceLoc loc)
{
    Instance *instance = template_instance(parser, template, arguments, loc);
    if (!instance)
        return NULL;
    /* One that failed is read again, since its error may have been muted. */
    if (!instance->symbol) {
        instance->loc = loc;
        if (!is_needed_by(parser->instance, instance))
            instance->needed_by = parser->instance;
        instance->symbol = template->kind == TEMPLATE_RECORD
                               ? declare_record_instance(parser, instance)
                               : replay_declaration(parser, instance);
    }
    if (!instance->symbol && parser->compilation->mute_depth)
        report_error(parser->compilation, loc, "substitution failed");
    return instance->symbol;
}

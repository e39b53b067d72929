/* Templates. A template is a stretch of tokens, which an instance reads again in a scope that binds
 * the parameters. Only the shapes that deduction needs are read beforehand, as patterns. */
#ifndef HLSLC_PARSE_TEMPLATE_H
#define HLSLC_PARSE_TEMPLATE_H

#include "parse/grammar.h"

typedef struct Pattern Pattern;
typedef VEC(const Pattern *) Patterns;

/* A type or a value, as far as parameters can be deduced from it. */
struct Pattern {
    enum {
        PATTERN_OPAQUE, /* Nothing can be deduced; substitution checks it. */
        PATTERN_PARAMETER,
        PATTERN_ARRAY,    /* Its parts are the element and the length. */
        PATTERN_BUILTIN,  /* `word<parts>` */
        PATTERN_INSTANCE, /* `template<parts>`, or `parameter<parts>` if there is no template. */
    } kind;
    bool is_const;
    uint32_t parameter;
    Word word;
    const Template *template;
    Patterns parts;
};

typedef struct {
    Name *name; /* Null if it has none. */
    SourceLoc loc;
    const Token *type;             /* Of a value; null if the parameter is a type. */
    const Token *default_argument; /* Or null. */
    bool is_template;
} TemplateParameter;

/* One declaration that starts with `template <...>`. */
typedef struct {
    VEC(TemplateParameter) parameters;
    const Token *start;      /* After the parameters. */
    const Token *arguments;  /* The `<` of what it specialises, or null. */
    const Token *after_name; /* And after any such arguments. */
    Patterns patterns;       /* Of a function's parameters, or else of the template's arguments. */
    const Pattern *result;   /* Of a function or an alias. */
    Scope *scope;
    Attribute *attributes;
    uint32_t horizon;
} TemplateForm;

typedef VEC(const TemplateForm *) TemplateForms;

typedef enum { TEMPLATE_RECORD, TEMPLATE_ALIAS, TEMPLATE_VARIABLE, TEMPLATE_FUNCTION } TemplateKind;

struct Template {
    TemplateKind kind;
    Name *name;
    SourceLoc loc;
    const TemplateForm *declaration; /* The latest with default arguments, or else the first. */
    const TemplateForm *definition;  /* Null until there is one. */
    TemplateForms specializations;
    TemplateForms members; /* Defined outside the struct. */
    VEC(Instance *) defined_records;
    const Type *stand_in;       /* See `template_as_argument`. */
    const Overloads *overloads; /* That hold a function template. */
    bool only_defines;          /* It is the body of a function template declared elsewhere. */
};

struct Instance {
    Template *template;
    TemplateArguments arguments;
    Symbol *symbol;           /* Of a struct, an alias or a variable. */
    Function *function;       /* Null if substitution failed. */
    const TemplateForm *form; /* That defines it; null for a struct's full specialisation. */
    SourceLoc loc;            /* Where it was first needed. */
    Instance *needed_by;
    uint32_t depth; /* Of that chain. */
    bool is_specialized;
};

/* angles.c: template arguments as bare tokens. */
/* Whether the `<` at `token` opens arguments, to judge by the name before it. */
bool opens_template_arguments(const Parser *parser, const Token *token);
/* The token after the arguments that `open` starts, or null if they do not close. */
const Token *after_template_arguments(const Parser *parser, const Token *open);
/* Likewise after something like `a::B<int>::c`. */
const Token *after_qualified_name(const Parser *parser, const Token *token);
bool at_template_arguments(const Parser *parser);
void skip_template_arguments(Parser *parser);
/* Passes tokens up to a comma, an `=` or a closing bracket of any kind. */
void skip_list_item(Parser *parser);

/* Whether any of the tokens is a parameter of the innermost template. */
bool names_template_parameter(const Parser *parser, const Token *start, const Token *end);

/* template.c: the cursor is at `template`. */
void parse_template(Parser *parser, Attribute *attributes);

/* pattern.c: these read tokens in the scope of the placeholders for a form's parameters. */
const Pattern *pattern_of_parameter(Parser *parser, uint32_t index);
const Pattern *parse_pattern(Parser *parser);
const Pattern *parse_result_pattern(Parser *parser);
Patterns parse_argument_patterns(Parser *parser);
Patterns parse_parameter_patterns(Parser *parser);

/* deduce.c */
typedef struct {
    TemplateArgument *values; /* One for each parameter; zeroed until deduced. */
    uint32_t given_count;     /* The first ones, which were written out. */
} Deduction;

bool arguments_equal(TemplateArguments left, TemplateArguments right);
/* False if more arguments are given than the form has parameters. */
bool deduction_begin(Parser *parser, Deduction *deduction, const TemplateForm *form,
                     TemplateArguments given);
bool deduce(Parser *parser, Deduction *deduction, const Pattern *pattern, TemplateArgument actual);
bool deduce_from_call(Parser *parser, Deduction *deduction, const TemplateForm *form,
                      ExprList arguments);
/* Whether `general` accepts everything that `special` does. */
bool form_covers(Parser *parser, const TemplateForm *general, const TemplateForm *special);

/* binding.c */
/* Checks `values`, one for each parameter, fills in the defaults, and gives the scope that binds
 * them; null after an error. */
Scope *form_bind(Parser *parser, const TemplateForm *form, TemplateArgument *values, SourceLoc loc);
/* Starts a replay of a form's tokens. */
void form_replay(Parser *parser, Replay *replay, const TemplateForm *form, const Token *start,
                 Scope *bindings);
/* As another template's argument, a template travels as an incomplete struct. */
const Type *template_as_argument(Parser *parser, Template *template);

/* instance.c */
Instance *instance_find(Parser *parser, const Template *template, TemplateArguments arguments);
Instance *instance_new(Parser *parser, Template *template, TemplateArguments arguments,
                       SourceLoc loc);
/* Completes the arguments, but instantiates nothing; null after an error. */
Instance *template_instance(Parser *parser, Template *template, TemplateArguments arguments,
                            SourceLoc loc);
/* The type or variable that the arguments select; null after an error. */
Symbol *template_apply(Parser *parser, Template *template, TemplateArguments arguments,
                       SourceLoc loc);
void instance_define_record(Parser *parser, Instance *instance, SourceLoc loc);
void instance_define_member(Parser *parser, Instance *instance, const TemplateForm *member);

/* function_template.c */
/* Adds the instances that fit the call, the most specialised first. */
void templates_add_candidates(Parser *parser, const Templates *templates, const Call *call,
                              Functions *candidates);
/* Says why each template that gave no candidate did not. */
void templates_explain(Parser *parser, const Templates *templates, const Call *call);
/* The instance that `definition` specialises, or null. */
Function *templates_find_specialized(Parser *parser, const Templates *templates,
                                     const Token *arguments, const Function *definition);
/* A lazy function is checked once it is used. */
void function_use(Parser *parser, Function *function, SourceLoc loc);
void check_used_instances(Parser *parser);

#endif

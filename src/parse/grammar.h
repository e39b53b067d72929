/* The rules of the grammar, by the file that holds them. Each `parse_` function starts at the
 * cursor and leaves it after what it read. */
#ifndef HLSLC_PARSE_GRAMMAR_H
#define HLSLC_PARSE_GRAMMAR_H

#include "parse/parser.h"

enum {
    MAJORNESS_QUALIFIERS = QUALIFIER_ROW_MAJOR | QUALIFIER_COLUMN_MAJOR,
    /* `decltype` of a place is a reference in DXC, which only templates can observe. A type has no
     * other use for this bit. */
    QUALIFIER_REFERENCE = QUALIFIER_IN_FUNCTION,
    /* Those that make a template's argument a different one. */
    IDENTITY_QUALIFIERS = QUALIFIER_CONST | QUALIFIER_REFERENCE,
    /* Those that stay with a type through a typedef or a template. */
    TYPE_QUALIFIERS = MAJORNESS_QUALIFIERS | IDENTITY_QUALIFIERS | QUALIFIER_SNORM |
                      QUALIFIER_UNORM | QUALIFIER_COHERENT,
};

enum { MAX_TYPE_DEPTH = 128 };

typedef struct {
    TemplateArgument *items;
    uint32_t count;
} TemplateArguments;

/* A name as written, such as `a::B<int>::c`, and what it denotes. */
typedef struct {
    Name *name; /* The last part; the whole of a built-in such as `vk::ReadClock`. */
    SourceLoc loc;
    bool is_error;
    Scope *qualifier; /* Null if it has none. */
    Symbol *symbol;   /* Null if it is built in or unknown. */
    QualifiedType type;
} Reference;

/* What the declarators of one declaration share. */
typedef struct {
    const Type *type; /* Null for `auto`. */
    Attribute *attributes;
    uint32_t qualifiers;
    SourceLoc loc;
    bool is_typedef, has_default_element;
    bool is_specialization; /* After `template <>`. */
    bool is_block;          /* The cursor is at `cbuffer` or `tbuffer`, and there is no type. */
} Specifiers;

typedef struct {
    Name *name; /* Null if it has none. */
    SourceLoc loc;
    Scope *qualifier;
    const Token *template_arguments; /* The `<` after a specialisation's name, or null. */
    const Type *type;
    Attribute *attributes;
} Declarator;

typedef struct FunctionOrigin {
    Scope *scope;       /* In which its body is read. */
    const Token *body;  /* Its opening brace, until that has been read. */
    Instance *instance; /* Of its template or its struct's, or null. */
    uint32_t horizon;
    bool is_lazy; /* Its body is checked only if it is called. */
    bool is_used;
} FunctionOrigin;

typedef struct {
    Stmt *first, *last;
} StmtList;

static inline void stmt_list_add(StmtList *list, Stmt *stmt)
{
    *(list->last ? &list->last->next : &list->first) = stmt;
    list->last = stmt;
}

/* instance.c: if an instance caused the last error, says what needed that instance. */
void instance_explain_error(Parser *parser);

/* Ends a statement or a declaration that began at `start`. */
static inline void parser_end_item(Parser *parser, const Token *start)
{
    if (parser->failed_at)
        parser_recover(parser, start);
    if (parser->compilation->error_count != parser->explained_error_count)
        instance_explain_error(parser);
}

/* reference.c */
void parse_reference(Parser *parser, Reference *reference, SymbolFilter filter);
Symbol *reference_find(Parser *parser, Scope *qualifier, Name *name, SymbolFilter filter);
/* The template that the symbol names when a `<` follows it, or null. */
Template *symbol_type_template(const Symbol *symbol);
/* Reads `Name::` inside `qualifier`, which may be null. Null after an error. */
Scope *parse_qualifier_part(Parser *parser, Scope *qualifier);
Name *parse_operator_name(Parser *parser);
Name *operator_name(Parser *parser, TokenKind kind);
TemplateArguments parse_template_arguments(Parser *parser);
TemplateArgument parse_template_argument(Parser *parser);

/* lookahead.c */
bool at_type(Parser *parser);

/* suggest.c: `what` is "identifier", "type" or the like. */
void report_unknown_name(Parser *parser, const Reference *reference, const char *what);

/* builtin_type.c and spirv_type.c: the cursor is after the type's name. */
QualifiedType parse_builtin_type(Parser *parser, const Name *name, SourceLoc loc);
const Type *parse_spirv_type(Parser *parser, Word word, SourceLoc loc);
/* What follows `word` in the name of the type; none if the type has another name. */
TemplateArguments spirv_type_arguments(Parser *parser, const Type *type, Word word);
void spirv_type_add_attributes(Parser *parser, const Type *type, Attribute *attributes);
/* A call of a function marked vk::ext_type_def. */
Expr *spirv_type_define(Parser *parser, const Call *call, const Function *function);

/* specifier.c */
bool at_qualifier(Parser *parser);
void parse_specifiers(Parser *parser, Specifiers *specifiers);
/* Reports `auto` where nothing can be deduced. */
void specifiers_require_type(Parser *parser, Specifiers *specifiers);
/* A type without a name, as in a cast. */
QualifiedType parse_type(Parser *parser);
/* Whether the name at the cursor is followed by `::`, perhaps after template arguments. */
bool at_qualifier_name(Parser *parser);
void parse_declarator_name(Parser *parser, Declarator *declarator);
Majorness majorness_in_force(const Parser *parser, uint32_t qualifiers);
/* Instantiates the struct inside `type`, if that has not happened. */
void type_instantiate(Parser *parser, const Type *type, SourceLoc loc);
/* `type`, or the error type if no value can have it. */
const Type *type_require_complete(Parser *parser, const Type *type, SourceLoc loc);

/* subject.c */
typedef enum {
    SUBJECT_GLOBAL = 1 << 0,
    SUBJECT_LOCAL = 1 << 1,
    SUBJECT_PARAMETER = 1 << 2,
    SUBJECT_FIELD = 1 << 3,
    SUBJECT_BLOCK = 1 << 4,
    SUBJECT_FUNCTION = 1 << 5,
} Subject;

/* Reports the qualifiers and attributes that do not apply to this kind of declaration. */
void check_subject(Parser *parser, const Variable *variable, Subject subject);

/* attribute.c */
const char *attribute_name(AttributeKind kind);
Attribute *parse_attributes(Parser *parser);
/* Only those in double brackets, where a single one would start an array's size. */
Attribute *parse_bracketed_attributes(Parser *parser);
Attribute *attribute_of_string(Parser *parser, AttributeKind kind, SourceLoc loc, const char *text);
Attribute *attribute_of_integers(Parser *parser, AttributeKind kind, SourceLoc loc,
                                 const int64_t *values, uint32_t count);
/* Leaves both lists as they are. */
Attribute *attributes_join(Parser *parser, Attribute *first, Attribute *second);

/* annotation.c */
/* Stops at a colon that starts a bit-field's width. */
Attribute *parse_annotations(Parser *parser);
Attribute *parse_layout(Parser *parser);
bool at_bit_width(const Parser *parser);

/* effect.c */
bool skip_effect_declaration(Parser *parser);
void skip_effect_annotations(Parser *parser);
/* False if no block of state is at the cursor. */
bool skip_effect_state(Parser *parser);

/* dimension.c */
const Type *parse_dimensions(Parser *parser, const Type *element);
/* How deeply structs and arrays nest in it. Later stages recurse as deep. */
uint32_t type_depth(const Type *type);
void type_check_depth(Parser *parser, uint32_t depth, SourceLoc loc);

/* expression.c */
Expr *parse_unary(Parser *parser);
Expr *parse_expression(Parser *parser);
Expr *parse_assignment(Parser *parser);
Expr *parse_conditional(Parser *parser);
Expr *parse_initializer(Parser *parser);
/* The cursor is after the opening bracket. */
ExprList parse_expression_list(Parser *parser, TokenKind closer);
/* The operand of `decltype` or `sizeof`, of which only the type matters. */
Expr *parse_unevaluated(Parser *parser, Expr *(*rule)(Parser *));
/* The caller checks that it is constant. */
Expr *parse_constant_expression(Parser *parser);
bool parse_integer(Parser *parser, const char *what, int64_t *value);
/* For operands: what follows `(` or `[` may use `>` freely. */
Expr *parse_enclosed_expression(Parser *parser, TokenKind closer);

/* primary.c */
Expr *parse_primary(Parser *parser);
Expr *string_new(Parser *parser, SourceLoc loc, const char *text);

/* member.c */
/* The cursor is after the dot. */
Expr *parse_member(Parser *parser, Expr *base);
/* Null outside a method that has one. */
Expr *member_this(Parser *parser, SourceLoc loc);
/* Whether `type` is `base`, derives from it, or is a ConstantBuffer of such a type. */
bool type_has_base(const Type *type, const Type *base);
Expr *variable_value(Parser *parser, SourceLoc loc, const Symbol *symbol);
/* The value of a symbol that is no function and no type. */
Expr *symbol_value(Parser *parser, const Reference *reference, Expr *object);

/* overloads.c */
void overloads_add(Parser *parser, Overloads *overloads, Function *function);
/* The function with the same parameters, or null. */
Function *overloads_find_same(const Overloads *overloads, const Function *function);
/* Whether an argument is a struct or an enum, whose namespace is searched too. */
bool has_record_argument(const Call *call);
/* The functions that `call` may mean. `symbol` is what its name denotes, or null. */
Functions overloads_collect(Parser *parser, const Call *call, const Symbol *symbol,
                            Scope *qualifier);

/* call.c: the cursor is after the function's name. */
Expr *parse_call(Parser *parser, const Reference *callee, Expr *object);
/* Null if the operands have no operator of that name. */
Expr *call_operator(Parser *parser, SourceLoc loc, Name *name, Expr *object, ExprList arguments);

/* statement.c: the cursor is at the opening brace, in the parameters' scope. */
Stmt *parse_function_block(Parser *parser, SourceLoc *end_loc);

/* flow.c */
bool stmt_can_complete(const Stmt *stmt);

/* declaration.c: `statements` receives local variables, and is null outside functions. */
bool at_declaration(Parser *parser);
void parse_declaration(Parser *parser, Specifiers specifiers, StmtList *statements);
/* Up to a closing brace or the end of the input. */
void parse_declarations(Parser *parser);

/* namespace.c */
void parse_namespace(Parser *parser);
void parse_using(Parser *parser, Attribute *attributes);
void declare_alias(Parser *parser, const Declarator *declarator, uint32_t qualifiers);

/* variable.c */
Variable *variable_new(Parser *parser, VariableKind kind, const Specifiers *specifiers,
                       const Declarator *declarator);
/* The cursor is after the declarator's annotations. Null if it declares nothing that is stored. */
Variable *parse_variable(Parser *parser, const Specifiers *specifiers, Declarator *declarator);
void parse_block_declaration(Parser *parser, const Specifiers *specifiers);

/* function.c: the cursor is at the parameters. True if the function had a body. */
bool parse_function(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
Function *parse_signature(Parser *parser, const Specifiers *specifiers,
                          const Declarator *declarator);
bool function_same_parameters(const Function *left, const Function *right);
/* The parameters without `this`. */
Variables function_parameters(const Function *function);
/* Gives `function` the parameters, attributes and saved body of its `definition`. */
void function_adopt(Parser *parser, Function *function, Function *definition);
void function_replay_body(Parser *parser, Function *function);
/* Keeps the body at the cursor, if there is one, for a replay. */
void function_save_body(Parser *parser, Function *function, Scope *scope, bool is_lazy);

/* record.c */
const Type *parse_record(Parser *parser, Attribute *attributes);
const Type *record_new(Parser *parser, const char *name, SourceLoc loc, Scope *parent);
/* The cursor is after the name. */
void parse_record_definition(Parser *parser, const Type *type);
void parse_field(Parser *parser, const Specifiers *specifiers, Declarator *declarator);
void record_add_field(Parser *parser, const Type *type, Variable *field);
void record_complete(Parser *parser, const Type *type);

/* enum.c */
const Type *parse_enum(Parser *parser);

#endif

/* Scopes and the symbols in them.
 *
 * The symbols of blocks and of the file hang on their Name, innermost first, so the usual lookup
 * hashes nothing. Namespaces, structs and template arguments keep their own, since they are also
 * searched from outside and entered again by replays. */
#ifndef HLSLC_PARSE_SCOPE_H
#define HLSLC_PARSE_SCOPE_H

#include "sema/sema.h"

typedef struct Parser Parser;
typedef struct Scope Scope;
typedef struct Symbol Symbol;
typedef struct Template Template;
typedef struct Instance Instance;
typedef VEC(Template *) Templates;

/* A type with what a typedef or a template's argument carries along, such as `row_major`. */
typedef struct {
    const Type *type;
    uint32_t qualifiers;
} QualifiedType;

typedef struct {
    Functions functions;
    Words orders; /* Of each function, as in a Symbol. */
    Templates templates;
    Map *by_signature; /* Only once there are many. */
} Overloads;

typedef enum {
    SYMBOL_VARIABLE,
    SYMBOL_FIELD,
    SYMBOL_CONSTANT, /* An enumerator, a template's value or a string. */
    SYMBOL_FUNCTIONS,
    SYMBOL_VARIABLE_TEMPLATE,
    /* From here on, what a search for types finds. */
    SYMBOL_TYPE,
    SYMBOL_TYPE_TEMPLATE,
    SYMBOL_NAMESPACE,
    SYMBOL_BUILTIN, /* A member of `vk`, `dx` or `std`. */
} SymbolKind;

struct Symbol {
    Name *name;
    Scope *scope;
    Symbol *hidden;   /* The next of the same name. */
    Symbol *previous; /* In its scope. */
    union {
        Variable *variable; /* Also of a field. */
        Expr *constant;
        Overloads *overloads;
        const Type *type;
        Template *template;
        Scope *members;  /* Of a namespace. */
        Name *full_name; /* Of a built-in. */
    };
    uint32_t order; /* Among all declarations. */
    union {
        uint32_t qualifiers; /* Of a type. */
        uint32_t parameter;  /* The index of the template parameter that it stands in for. */
    };
    SourceLoc loc;
    uint8_t kind; /* SymbolKind */
    uint8_t bit_offset, bit_width;
    bool may_be_redeclared;
};

typedef enum {
    SCOPE_BLOCK,
    SCOPE_FILE,
    SCOPE_NAMESPACE,
    SCOPE_RECORD,
    SCOPE_TEMPLATE, /* Binds a template's parameters. */
} ScopeKind;

typedef struct ScopeLink {
    Scope *scope;
    struct ScopeLink *next;
} ScopeLink;

struct Scope {
    Scope *parent;
    Symbol *last;
    Map *index;          /* By name, once there are many symbols. */
    ScopeLink *imported; /* Base classes, or the namespaces that it is using. */
    const char *name;
    const char *prefix; /* See `scope_prefix`; null until asked for. */
    uint64_t name_bits; /* One for each of its names, by a hash: most searches end here. */
    uint32_t count;
    uint32_t visit;          /* The last search that reached it. */
    uint8_t kind;            /* ScopeKind */
    bool has_dependent_base; /* One that a template's parameter decides. */
    bool is_builtin;         /* `vk`, `dx` or `std` */
};

/* Of a struct or an enum. */
typedef struct RecordScope {
    Scope scope;
    const Type *type;
    Instance *instance;     /* If a template made it. */
    Template *stands_for;   /* If it is a template, as an argument. */
    uint32_t depth;         /* Of the structs and arrays inside it. */
    uint32_t nested_fields; /* Its fields, theirs, and so on: the steps in a walk of the type. */
    uint32_t used_bits;     /* Of its last field, if that holds bit-fields. */
    bool is_defined;        /* From its opening brace on. */
    bool is_lazy;           /* Its methods are checked only if they are called. */
} RecordScope;

typedef enum { FIND_ANY, FIND_TYPES, FIND_FUNCTIONS } SymbolFilter;

/* Enters a block, whose Scope lives on the caller's stack. */
void scope_enter(Parser *parser, Scope *block);
void scope_leave(Parser *parser);
Scope *scope_new(Parser *parser, ScopeKind kind, Scope *parent);
void scope_import(Parser *parser, Scope *scope, Scope *imported);

typedef VEC(Scope *) Scopes;
/* The scope and all that it imports, each once and depth first. Valid until the next call. */
Scopes scope_with_imports(Parser *parser, Scope *scope);

/* Adds a symbol without asking whether the name is taken. */
Symbol *scope_add(Parser *parser, Scope *scope, SymbolKind kind, Name *name, SourceLoc loc);
/* The same, but reports a redefinition. */
Symbol *scope_declare(Parser *parser, Scope *scope, SymbolKind kind, Name *name, SourceLoc loc);
Symbol *scope_declare_type(Parser *parser, Scope *scope, Name *name, SourceLoc loc,
                           QualifiedType type);
/* The overloads of that name in the scope itself, made if there are none. */
Overloads *scope_overloads(Parser *parser, Scope *scope, Name *name, SourceLoc loc);
void report_redefinition(Parser *parser, SourceLoc loc, const char *name, SourceLoc earlier);

/* In the scope itself; also in what it imports; from the current scope outwards. */
Symbol *scope_find_own(const Scope *scope, const Name *name, SymbolFilter filter);
Symbol *scope_find(Parser *parser, Scope *scope, Name *name, SymbolFilter filter);
Symbol *scope_lookup(Parser *parser, Name *name, SymbolFilter filter);

/* The scope that a declaration made in `scope` belongs to, past any template's parameters. */
Scope *scope_home(Scope *scope);
Scope *scope_enclosing_namespace(Scope *scope);
/* Lets a struct or an enum outlive the block that declares it. */
void scope_outlive_blocks(Scope *scope);
/* Where the rest of `Owner::name ...` is read: in `owner`, with any template's parameters. */
Scope *scope_for_member(Parser *parser, Scope *owner);
/* "A::B::", or null at file scope. */
const char *scope_prefix(Parser *parser, Scope *scope);
/* `qualifier::name` */
Name *name_qualified(Parser *parser, const char *qualifier, const Name *name);

static inline RecordScope *scope_as_record(Scope *scope)
{
    return scope->kind == SCOPE_RECORD ? (RecordScope *)scope : NULL;
}

/* Null unless it is a struct or an enum. */
RecordScope *scope_of_type(Parser *parser, const Type *type);

#endif

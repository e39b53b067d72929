/* The typed tree's declarations and statements. */
#ifndef HLSLC_AST_TREE_H
#define HLSLC_AST_TREE_H

#include "ast/expr.h"

typedef struct Stmt Stmt;

typedef enum {
#define ATTRIBUTE(identifier, name, arguments) ATTRIBUTE_##identifier,
#include "ast/attributes.def"
#undef ATTRIBUTE
    ATTRIBUTE_KIND_COUNT
} AttributeKind;

/* A list in source order. Arguments are checked: `i` and `f` are EXPR_CONSTANT, `s` EXPR_STRING. */
struct Attribute {
    AttributeKind kind;
    SourceLoc loc;
    ExprList arguments;
    Attribute *next;
};

/* The first of that kind in `list`, or null. */
const Attribute *attribute_find(const Attribute *list, AttributeKind kind);
int64_t attribute_integer(const Attribute *attribute, uint32_t index);
const char *attribute_string(const Attribute *attribute, uint32_t index);

typedef enum {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_STATIC = 1 << 1,
    QUALIFIER_UNIFORM = 1 << 2,
    QUALIFIER_EXTERN = 1 << 3,
    QUALIFIER_GROUPSHARED = 1 << 4,
    QUALIFIER_IN = 1 << 5, /* Every parameter has this, the next, or both. */
    QUALIFIER_OUT = 1 << 6,
    QUALIFIER_PRECISE = 1 << 7,
    QUALIFIER_VOLATILE = 1 << 8,
    QUALIFIER_COHERENT = 1 << 9,
    QUALIFIER_ROW_MAJOR = 1 << 10,    /* Only if written, by a typedef or by #pragma pack_matrix. */
    QUALIFIER_COLUMN_MAJOR = 1 << 11, /* Likewise. */
    QUALIFIER_SNORM = 1 << 12,
    QUALIFIER_UNORM = 1 << 13,
    QUALIFIER_LINEAR = 1 << 14,
    QUALIFIER_CENTROID = 1 << 15,
    QUALIFIER_NOINTERPOLATION = 1 << 16,
    QUALIFIER_NOPERSPECTIVE = 1 << 17,
    QUALIFIER_SAMPLE = 1 << 18,
    QUALIFIER_POINT = 1 << 19,
    QUALIFIER_LINE = 1 << 20,
    QUALIFIER_LINE_ADJACENCY = 1 << 21,
    QUALIFIER_TRIANGLE = 1 << 22,
    QUALIFIER_TRIANGLE_ADJACENCY = 1 << 23,
    QUALIFIER_VERTICES = 1 << 24,
    QUALIFIER_INDICES = 1 << 25,
    QUALIFIER_PRIMITIVES = 1 << 26,
    QUALIFIER_PAYLOAD = 1 << 27,
    QUALIFIER_EXPORT = 1 << 28,
    QUALIFIER_IN_FUNCTION = 1 << 29, /* A static that is declared inside a function. */
} Qualifiers;

typedef enum {
    VARIABLE_LOCAL,
    VARIABLE_PARAMETER,
    VARIABLE_FIELD,
    VARIABLE_STATIC, /* At file scope, in a function or in a struct. */
    VARIABLE_GROUPSHARED,
    VARIABLE_UNIFORM, /* Any other global, and each member of a cbuffer or tbuffer. */
    VARIABLE_CBUFFER, /* The block itself: a struct whose fields are its VARIABLE_UNIFORMs. */
    VARIABLE_TBUFFER,
    VARIABLE_STAGE, /* A stage's input or output, made by the link step. */
} VariableKind;

struct Variable {
    const char *name; /* Without any namespace; null if it has none. */
    const Type *type;
    SourceLoc loc;
    uint32_t qualifiers;      /* Qualifiers */
    uint8_t kind;             /* VariableKind */
    uint8_t majorness;        /* In force, from its qualifiers or else the options. */
    bool is_base;             /* A field that is a base class. */
    bool is_reference;        /* A parameter that is never copied, such as `this`. */
    bool has_default_element; /* An object whose type was written without `<...>`. */
    bool is_only_read;        /* Nothing assigns to it, or takes its address. */
    uint32_t field;           /* Its index in its struct or `block`. */
    Attribute *attributes;
    /* Of the variable's type; a parameter's default. A `const` variable whose value is known has
     * an EXPR_CONSTANT. */
    Expr *initializer;
    Variable *block; /* The block that holds it. The link step sets it for loose uniforms. */
    struct Linkage *linkage; /* The link step's: see link/interface.h. */
    struct Inst *lowered;    /* The lowering's. */
};

struct Function {
    const char *name;
    /* The result's type, semantic and qualifiers. Its type is void if there is no result. */
    Variable result;
    SourceLoc loc, end_loc;
    uint32_t qualifiers;
    Variables parameters; /* A method's first is `this`. */
    Attribute *attributes;
    Stmt *body;                    /* A STMT_BLOCK; null until defined. */
    const Type *owner;             /* The struct that declares it, or null. */
    const char *scope_name;        /* The enclosing namespaces and structs, as "A::B::"; or null. */
    struct FunctionOrigin *origin; /* The checker's: template and saved tokens. */
    struct IrFunction *lowered;    /* The lowering's. */
};

static inline bool function_has_this(const Function *function)
{
    return function->owner && !(function->qualifiers & QUALIFIER_STATIC);
}

typedef enum {
    STMT_BLOCK,       /* `body`, a list. */
    STMT_EXPRESSION,  /* `expr` */
    STMT_DECLARATION, /* `variable`, one each; a static one is initialised with the globals. */
    STMT_IF,          /* `expr`, a bool scalar like every condition; `body`; `otherwise`. */
    STMT_FOR,         /* `start`, a list; `expr`; `step`; `body`. */
    STMT_WHILE,       /* `expr`, `body` */
    STMT_DO,          /* `body`, `expr` */
    STMT_SWITCH,      /* `expr`, an integer scalar; `body`, a list with all its labels. */
    STMT_CASE,        /* A label alone: `expr` is a constant of the selector's type. */
    STMT_DEFAULT,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_DISCARD,
    STMT_RETURN, /* `expr` */
} StmtKind;

/* An absent or empty part is null. */
struct Stmt {
    StmtKind kind;
    SourceLoc loc;
    Stmt *next; /* In a list. */
    union {
        Expr *expr;
        Variable *variable;
    };
    /* The rest is allocated only for statements that hold others. */
    Stmt *body;
    Attribute *attributes;
    union {
        Stmt *otherwise;
        Stmt *start;
    };
    Expr *step;
};

static inline bool stmt_is_label(const Stmt *stmt)
{
    return stmt && (stmt->kind == STMT_CASE || stmt->kind == STMT_DEFAULT);
}

bool stmt_holds_others(StmtKind kind);
Stmt *stmt_new(Arena *arena, StmtKind kind, SourceLoc loc);

/* A function's definition or a variable. */
typedef struct {
    Function *function;
    Variable *variable;
} Declaration;

typedef struct {
    Compilation *compilation;
    Types *types;
    /* In source order, whatever their scope: every defined function, and every variable that is
     * not local, a parameter or a field. A block stands for its members. */
    VEC(Declaration) declarations;
    Map layouts; /* The link step's: see link/layout.h. */
} Tree;

#endif

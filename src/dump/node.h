/* A tree in glslang's notation. The typed tree is first described as these nodes, which know
 * nothing but what their lines say, and then printed. A node may have many parents. */
#ifndef HLSLC_DUMP_NODE_H
#define HLSLC_DUMP_NODE_H

#include "base/text.h"
#include "link/interface.h"

/* How the fields of a struct or block are qualified. */
typedef enum {
    MEMBERS_PLAIN,
    MEMBERS_LOOSE,
    MEMBERS_CONSTANT,
    MEMBERS_PUSHED,
    MEMBERS_STORAGE
} Members;

/* What surrounds a type's name. Each word starts with a space, and an absent part is null. */
typedef struct {
    const char *layout, *flags;
    const char *storage; /* Null is " temp". */
    const char *builtin;
    Members members;
    bool is_shadow; /* An image that is sampled with a comparison. */
} Qualification;

typedef struct Node Node;
typedef VEC(Node *) Nodes;

struct Node {
    const char *label;  /* Null for a mere group, whose children stand at its own depth. */
    const char *suffix; /* After the type. */
    uint32_t line;      /* 0 is printed as `?`. */
    uint32_t last_line; /* The greatest under it. */
    const Type *type;   /* Null if none is printed. */
    Qualification *qualification; /* Shared by every node that names one variable. May be null. */
    const Scalar *scalars;        /* The value of a constant. */
    const Variable *variable;     /* That it names, or null. */
    bool is_reshaping;            /* An implicit splat or truncation. */
    bool hides_type;              /* As a constant and a sequence do. */
    Nodes children;
};

typedef struct {
    Compilation *compilation;
    Arena *arena;
    Types *types;
    const Interface *interface;
    uint32_t line;     /* Given to each new node. */
    bool is_generated; /* In code that the link step wrote, all of which has that line. */
    const Function *function;
    const Variable *inlined_parameter; /* Stands for `inlined_argument`. */
    Node *inlined_argument;
    Map symbols; /* From each variable to the node that all its uses copy. */
    uint32_t anonymous_count;
    VEC(const Expr *) chain; /* The open links of long chains of operators. */
} Dumper;

/* Children as two arguments. Null ones are left out. */
#define CHILDREN(...)                                                                              \
    (Node *const[]){__VA_ARGS__}, (uint32_t)(sizeof((Node *const[]){__VA_ARGS__}) / sizeof(Node *))
#define NO_CHILDREN NULL, 0

Node *node_new(Dumper *dumper, const char *label, const Type *type, Node *const *children,
               uint32_t count);
void node_add(Dumper *dumper, Node *parent, Node *child);
Node *node_label(Dumper *dumper, const char *label);
Node *node_sequence(Dumper *dumper, Node *const *children, uint32_t count);
Node *node_without_line(Node *node);
Node *node_constant(Dumper *dumper, const Type *type, const Scalar *scalars);
/* `number`, converted, in every component of a numeric type. */
Node *node_number(Dumper *dumper, const Type *type, double number);
Node *node_int(Dumper *dumper, int64_t value);
Node *node_uint(Dumper *dumper, uint32_t value);
Node *node_temporary(Dumper *dumper, const char *name, const Type *type);
/* An assignment, with the conversion that it needs. */
Node *node_move(Dumper *dumper, Node *target, Node *value);
Node *node_construct(Dumper *dumper, const Type *type, Node *const *children, uint32_t count);
/* Any change of scalar type and shape. */
Node *node_convert(Dumper *dumper, Node *value, const Type *type);
Node *node_component(Dumper *dumper, Node *vector, uint32_t index);
Node *node_swizzle(Dumper *dumper, Node *vector, const uint8_t *components, uint32_t count);
/* An `if` without `else`. */
Node *node_if(Dumper *dumper, Node *condition, Node *body);
Qualification *qualification_new(Dumper *dumper, Qualification qualification);

void node_print(Dumper *dumper, Text *text, const Node *root);
/* Abandons the compilation once `text` is too long. */
void dump_check_size(Dumper *dumper, const Text *text);

#endif

/* What the files that describe the typed tree in glslang's notation share among themselves. */
#ifndef HLSLC_DUMP_DESCRIBE_H
#define HLSLC_DUMP_DESCRIBE_H

#include "dump/node.h"
#include "sema/intrinsic_table.h"

/* A row of a table from some enumeration to the notation's word for it. */
typedef struct {
    uint16_t key;
    char text[38];
} Spelling;

/* Null if the table has no such row. */
#define SPELLING_FIND(table, key) spelling_find(table, COUNT_OF(table), key)
const char *spelling_find(const Spelling *table, size_t count, uint32_t key);

/* The lines above a tree. */
const char *heading_stage(Stage stage);
void heading_add_modes(Text *text, const EntryPoint *entry_point, bool is_linked);

/* Types. */
const char *notation_scalar(ScalarKind scalar);
const char *notation_constructor(Dumper *dumper, const Type *type);
/* With its scope and its parameters' types. */
const char *notation_signature(Dumper *dumper, const Function *function);
void notation_add_type(Dumper *dumper, Text *text, const Type *type,
                       const Qualification *qualification);

/* Qualifiers. */
Members members_of(const Type *type, const Qualification *qualification);
Qualification field_qualification(Dumper *dumper, Members members, const Variable *field);
Qualification variable_qualification(Dumper *dumper, const Variable *variable);
Qualification global_qualification(Dumper *dumper, const Global *global);
/* Of the one member of a buffer's block. */
Qualification buffer_member_qualification(void);
Qualification *result_qualification(Dumper *dumper, const Function *function);
const char *builtin_name(SpvBuiltIn builtin);

/* Variables, and their parts. */
Node *describe_variable(Dumper *dumper, const Variable *variable);
/* The variable itself, even where its uses are its value or a part of a block. */
Node *describe_symbol(Dumper *dumper, const Variable *variable);
Node *describe_global(Dumper *dumper, const Global *global);
Node *describe_field(Dumper *dumper, Node *base, uint32_t field);
Node *describe_element(Dumper *dumper, Node *base, Node *index);
/* An assignment, part by part if the link step has split either side. */
Node *describe_copy(Dumper *dumper, Node *target, Node *value);
/* `value`, gathered in a temporary if it is split. */
Node *describe_whole(Dumper *dumper, Node *value);
/* Whether the notation has the value in place of each use. */
bool variable_is_named_constant(const Variable *variable);

/* Expressions and statements. A statement that does nothing gives null. */
void dumper_move_to(Dumper *dumper, SourceLoc loc);
Node *describe_expr(Dumper *dumper, const Expr *expr);
/* Without an implicit conversion that only changes the signedness. */
Node *describe_integer(Dumper *dumper, const Expr *expr);
/* The scalar, if `node` repeats one in all its components; else `node`. */
Node *without_splat(Dumper *dumper, Node *node);
void fit_to_parameter(Dumper *dumper, Node *argument);
Node *describe_operator(Dumper *dumper, Operator op, const Type *type, Node *left, Node *right);
/* `target op= value`, `target = value`, or with no value `++` or `--`. */
Node *describe_update(Dumper *dumper, Operator op, Node *target, Node *value);
Node *describe_initializer(Dumper *dumper, const Variable *variable);
Node *describe_statements(Dumper *dumper, const Stmt *list);

/* Intrinsics. Those for a kind of call give null if the notation has no form for it. */
Node *describe_intrinsic(Dumper *dumper, const Expr *call);
Node *describe_image_call(Dumper *dumper, const Expr *call);
Node *describe_texel(Dumper *dumper, const Expr *index);
/* An update of a texel or of part of one; null if `update` is of anything else. */
Node *describe_texel_update(Dumper *dumper, const Expr *update);
Node *describe_buffer_call(Dumper *dumper, const Expr *call);
Node *describe_buffer_element(Dumper *dumper, Node *buffer, Node *index);
Node *describe_counter(Dumper *dumper, const Node *buffer);
/* What goes with `buffer` as a parameter or an argument, or null. */
Node *describe_passed_counter(Dumper *dumper, const Node *buffer);
Node *describe_atomic(Dumper *dumper, const Expr *call);

static inline bool node_is_constant(const Node *node)
{
    return node->scalars && !node->variable;
}

static inline bool variable_is_split(const Variable *variable)
{
    return variable && variable->linkage && variable->linkage->parts.count;
}

static inline bool parameter_is_this(const Function *function, const Variable *parameter)
{
    return function_has_this(function) && function->parameters.count &&
           parameter == function->parameters.items[0];
}

static inline bool type_is_buffer(const Type *type)
{
    return type_is_object_of(type, CLASS_STRUCTURED) || type_is_object_of(type, CLASS_BYTE_ADDRESS);
}

static inline bool type_is_counted(const Type *type)
{
    return type->kind == TYPE_OBJECT && object_info[type->object].flags & OBJECT_IS_COUNTED;
}

static inline bool expr_is_texel(const Expr *expr)
{
    return expr->kind == EXPR_INDEX && type_is_object_of(expr->left->type, CLASS_IMAGE);
}

#endif

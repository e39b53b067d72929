/* Making the nodes of glslang's notation. */
#include "dump/describe.h"

Node *node_new(Dumper *dumper, const char *label, const Type *type, Node *const *children,
               uint32_t count)
{
    Node *node = ARENA_NEW(dumper->arena, Node);
    *node = (Node){.label = label, .line = dumper->line, .last_line = dumper->line, .type = type};
    for (uint32_t i = 0; i < count; i++)
        node_add(dumper, node, children[i]);
    return node;
}

void node_add(Dumper *dumper, Node *parent, Node *child)
{
    if (!child)
        return;
    VEC_PUSH(dumper->arena, parent->children, child);
    if (child->last_line > parent->last_line)
        parent->last_line = child->last_line;
}

Node *node_label(Dumper *dumper, const char *label)
{
    return node_new(dumper, label, NULL, NO_CHILDREN);
}

Node *node_sequence(Dumper *dumper, Node *const *children, uint32_t count)
{
    Node *node = node_new(dumper, "Sequence", NULL, children, count);
    node->hides_type = true;
    return node;
}

Node *node_without_line(Node *node)
{
    node->line = 0;
    return node;
}

Node *node_constant(Dumper *dumper, const Type *type, const Scalar *scalars)
{
    Node *node = node_new(dumper, "Constant:", type, NO_CHILDREN);
    node->scalars = scalars;
    node->hides_type = true;
    return node;
}

Node *node_number(Dumper *dumper, const Type *type, double number)
{
    Scalar *scalars = ARENA_ARRAY(dumper->arena, Scalar, type->components);
    for (uint32_t i = 0; i < type->components; i++)
        scalars[i] = scalar_convert((Scalar){.f = number}, SCALAR_DOUBLE, type->scalar);
    return node_constant(dumper, type, scalars);
}

Node *node_int(Dumper *dumper, int64_t value)
{
    return node_number(dumper, type_scalar(dumper->types, SCALAR_INT), (double)value);
}

Node *node_uint(Dumper *dumper, uint32_t value)
{
    return node_number(dumper, type_scalar(dumper->types, SCALAR_UINT), value);
}

Node *node_temporary(Dumper *dumper, const char *name, const Type *type)
{
    return node_new(dumper, arena_format(dumper->arena, "'%s'", name), type, NO_CHILDREN);
}

Node *node_move(Dumper *dumper, Node *target, Node *value)
{
    if (type_is_numeric(value->type) && type_is_numeric(target->type))
        value = node_convert(dumper, value, target->type);
    return node_new(dumper, "move second child to first child", target->type,
                    CHILDREN(target, value));
}

Node *node_construct(Dumper *dumper, const Type *type, Node *const *children, uint32_t count)
{
    return node_new(dumper, notation_constructor(dumper, type), type, children, count);
}

static Node *convert_scalars(Dumper *dumper, Node *value, ScalarKind scalar)
{
    const Type *from = value->type;
    if (scalar_info[from->scalar].stored_as == scalar_info[scalar].stored_as)
        return value;
    const char *label = arena_format(dumper->arena, "Convert %s to %s",
                                     notation_scalar(from->scalar), notation_scalar(scalar));
    Node *node =
        node_new(dumper, label, type_with_scalar(dumper->types, from, scalar), CHILDREN(value));
    node->line = value->line;
    return node;
}

Node *node_convert(Dumper *dumper, Node *value, const Type *type)
{
    const Type *from = value->type;
    if (from == type)
        return value;
    if (type_has_scalars(from) && type_has_scalars(type)) {
        value = convert_scalars(dumper, value, type->scalar);
        bool is_enum = from->kind == TYPE_ENUM || type->kind == TYPE_ENUM;
        if (from->rows == type->rows && from->columns == type->columns &&
            (from->kind == type->kind || is_enum))
            return value;
    }
    Node *node = node_construct(dumper, type, CHILDREN(value));
    node->line = value->line;
    node->is_reshaping = true;
    return node;
}

Node *node_component(Dumper *dumper, Node *vector, uint32_t index)
{
    return node_new(dumper, "direct index", type_scalar(dumper->types, vector->type->scalar),
                    CHILDREN(vector, node_int(dumper, index)));
}

Node *node_swizzle(Dumper *dumper, Node *vector, const uint8_t *components, uint32_t count)
{
    const Type *type = vector->type;
    bool is_matrix = type->kind == TYPE_MATRIX;
    Node *list = node_sequence(dumper, NO_CHILDREN);
    for (uint32_t i = 0; i < count; i++) {
        if (is_matrix)
            node_add(dumper, list, node_int(dumper, components[i] / type->columns));
        node_add(dumper, list, node_int(dumper, components[i] % type->columns));
    }
    return node_new(dumper, is_matrix ? "matrix swizzle" : "vector swizzle",
                    type_scalar_or_vector(dumper->types, type->scalar, count),
                    CHILDREN(vector, list));
}

Node *node_if(Dumper *dumper, Node *condition, Node *body)
{
    Node *heading = node_label(dumper, body ? "true case" : "true case is null");
    return node_new(dumper, "Test condition and select", dumper->types->void_type,
                    CHILDREN(node_label(dumper, "Condition"), condition, heading, body));
}

Qualification *qualification_new(Dumper *dumper, Qualification qualification)
{
    Qualification *copy = ARENA_NEW(dumper->arena, Qualification);
    *copy = qualification;
    return copy;
}

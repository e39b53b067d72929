/* Variables and their parts. A member of a block is a field of `anon@N`, and the parts of a
 * variable that the link step has split are symbols of their own. */
#include "dump/describe.h"

bool variable_is_named_constant(const Variable *variable)
{
    return variable->qualifiers & QUALIFIER_CONST && !variable->linkage && variable->initializer &&
           variable->initializer->kind == EXPR_CONSTANT &&
           (variable->kind == VARIABLE_LOCAL || variable->kind == VARIABLE_STATIC);
}

static const char *symbol_name(Dumper *dumper, const Variable *variable)
{
    const Global *global = variable_global(variable);
    if (variable->kind == VARIABLE_CBUFFER || variable->kind == VARIABLE_TBUFFER)
        return arena_format(dumper->arena, "anon@%u", dumper->anonymous_count++);
    if (global && global->name)
        return global->name;
    if (dumper->function && parameter_is_this(dumper->function, variable))
        return "@this";
    return variable->name ? variable->name : "";
}

static Node *new_symbol(Dumper *dumper, const Variable *variable)
{
    Node *symbol = node_temporary(dumper, symbol_name(dumper, variable), variable->type);
    symbol->variable = variable;
    symbol->qualification = qualification_new(dumper, variable_qualification(dumper, variable));
    const Global *global = variable_global(variable);
    if ((variable_is_named_constant(variable) || (global && global->is_spec_constant)) &&
        variable->initializer && variable->initializer->kind == EXPR_CONSTANT)
        symbol->scalars = variable->initializer->scalars;
    return symbol;
}

Node *describe_symbol(Dumper *dumper, const Variable *variable)
{
    Node *symbol = map_get(&dumper->symbols, pointer_key(variable));
    if (!symbol) {
        symbol = new_symbol(dumper, variable);
        map_put(dumper->arena, &dumper->symbols, pointer_key(variable), symbol);
    }
    Node *use = ARENA_NEW(dumper->arena, Node);
    *use = *symbol;
    use->line = use->last_line = dumper->line;
    return use;
}

Node *describe_global(Dumper *dumper, const Global *global)
{
    Node *node = node_temporary(dumper, global->name ? global->name : "", global->type);
    node->qualification = qualification_new(dumper, global_qualification(dumper, global));
    return node_without_line(node);
}

static Node *field_node(Dumper *dumper, Node *base, uint32_t index, bool is_implied)
{
    const Type *record = base->type->kind == TYPE_STRUCT ? base->type : base->type->element;
    const Variable *field = record->record->fields.items[index];
    const char *label = arena_format(dumper->arena, "%s: direct index for structure",
                                     field->name ? field->name : "");
    Node *selector = is_implied ? node_uint(dumper, index) : node_int(dumper, index);
    Node *node = node_new(dumper, label, field->type, CHILDREN(base, selector));
    Members members = members_of(base->type, base->qualification);
    node->qualification = qualification_new(dumper, field_qualification(dumper, members, field));
    return node;
}

static bool is_temporary(const Variable *variable)
{
    return variable->name && (variable->name[0] == '@' || !strcmp(variable->name, "flattenTemp"));
}

Node *describe_variable(Dumper *dumper, const Variable *variable)
{
    if (variable == dumper->inlined_parameter)
        return dumper->inlined_argument;
    if (variable_is_named_constant(variable))
        return node_constant(dumper, variable->type, variable->initializer->scalars);
    if (variable->block && !variable->linkage)
        return field_node(dumper, describe_symbol(dumper, variable->block), variable->field, true);

    /* In generated code, only the temporaries of one assignment have a line. */
    Node *symbol = describe_symbol(dumper, variable);
    bool is_nowhere = dumper->is_generated && !is_temporary(variable);
    return is_nowhere || variable->kind == VARIABLE_STAGE ? node_without_line(symbol) : symbol;
}

static Node *split_part(Dumper *dumper, const Variable *whole, uint32_t index)
{
    return node_without_line(describe_symbol(dumper, whole->linkage->parts.items[index]));
}

static bool has_own_parts(const Node *node)
{
    return variable_is_split(node->variable) && !node->variable->linkage->parts_are_arrays;
}

Node *describe_field(Dumper *dumper, Node *base, uint32_t field)
{
    if (has_own_parts(base))
        return split_part(dumper, base->variable, field);
    if (base->children.count == 2 && variable_is_split(base->children.items[0]->variable) &&
        base->children.items[0]->variable->linkage->parts_are_arrays)
        return describe_element(dumper,
                                split_part(dumper, base->children.items[0]->variable, field),
                                base->children.items[1]);
    bool is_this =
        base->variable && dumper->function && parameter_is_this(dumper->function, base->variable);
    return field_node(dumper, base, field, is_this);
}

Node *describe_element(Dumper *dumper, Node *base, Node *index)
{
    bool is_direct = node_is_constant(index);
    if (has_own_parts(base) && is_direct &&
        index->scalars->u < base->variable->linkage->parts.count)
        return split_part(dumper, base->variable, (uint32_t)index->scalars->u);
    Node *node = node_new(dumper, is_direct ? "direct index" : "indirect index",
                          base->type->element, CHILDREN(base, index));
    if (base->qualification) {
        node->qualification = qualification_new(dumper, *base->qualification);
        if (!base->qualification->builtin &&
            (!base->variable || base->variable->kind != VARIABLE_STAGE))
            node->qualification->storage = NULL;
    }
    return node;
}

static Node *describe_part(Dumper *dumper, Node *whole, uint32_t index)
{
    return whole->type->kind == TYPE_STRUCT
               ? describe_field(dumper, whole, index)
               : describe_element(dumper, whole, node_int(dumper, index));
}

static void add_copies(Dumper *dumper, Node *sequence, Node *target, Node *value)
{
    if (!has_own_parts(target) && !has_own_parts(value)) {
        node_add(dumper, sequence, node_move(dumper, target, value));
        return;
    }
    const Variable *split = has_own_parts(target) ? target->variable : value->variable;
    nesting_enter(dumper->compilation, split->loc);
    VEC_EACH (i, split->linkage->parts)
        add_copies(dumper, sequence, describe_part(dumper, target, i),
                   describe_part(dumper, value, i));
    nesting_leave(dumper->compilation);
}

Node *describe_copy(Dumper *dumper, Node *target, Node *value)
{
    if (!has_own_parts(target) && !has_own_parts(value))
        return node_move(dumper, target, value);
    Node *sequence = node_sequence(dumper, NO_CHILDREN);
    if (!value->variable && target->variable->linkage->parts.count > 1) {
        Node *temporary = node_temporary(dumper, "flattenTemp", value->type);
        node_add(dumper, sequence, node_move(dumper, temporary, value));
        value = temporary;
    }
    add_copies(dumper, sequence, target, value);
    return sequence;
}

Node *describe_whole(Dumper *dumper, Node *value)
{
    if (!has_own_parts(value))
        return value;
    Node *whole = node_temporary(dumper, "aggShadow", value->type);
    return node_new(dumper, "Comma", value->type,
                    CHILDREN(describe_copy(dumper, whole, value), whole));
}

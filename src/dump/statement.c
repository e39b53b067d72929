/* Statements in glslang's notation. */
#include "ast/walk.h"
#include "dump/describe.h"

static Node *describe_statement(Dumper *dumper, const Stmt *stmt);

Node *describe_initializer(Dumper *dumper, const Variable *variable)
{
    if (!variable->initializer || variable_is_named_constant(variable) || variable->linkage ||
        (variable->kind != VARIABLE_LOCAL && variable->kind != VARIABLE_STATIC))
        return NULL;
    dumper_move_to(dumper, variable->loc);
    Node *target = describe_variable(dumper, variable);
    Node *value = describe_expr(dumper, variable->initializer);
    return describe_copy(dumper, target, value);
}

static Node *unless_empty(Node *sequence)
{
    return sequence->children.count ? sequence : NULL;
}

/* All the variables of the declaration at `*next`, which moves past them. */
static Node *describe_declaration(Dumper *dumper, const Stmt **next)
{
    SourceLoc loc = (*next)->loc;
    Node *sequence = node_sequence(dumper, NO_CHILDREN);
    for (; *next && (*next)->kind == STMT_DECLARATION && (*next)->loc == loc; *next = (*next)->next)
        node_add(dumper, sequence, describe_initializer(dumper, (*next)->variable));
    if (sequence->children.count)
        sequence->line = sequence->children.items[0]->line;
    if (dumper->is_generated)
        sequence->label = NULL;
    return unless_empty(sequence);
}

/* The statements from `*next` to the next label, where `*next` is left. */
static Node *describe_run(Dumper *dumper, const Stmt **next)
{
    Node *sequence = node_without_line(node_sequence(dumper, NO_CHILDREN));
    while (*next && !stmt_is_label(*next)) {
        if ((*next)->kind == STMT_DECLARATION) {
            node_add(dumper, sequence, describe_declaration(dumper, next));
        } else {
            node_add(dumper, sequence, describe_statement(dumper, *next));
            *next = (*next)->next;
        }
    }
    return unless_empty(sequence);
}

Node *describe_statements(Dumper *dumper, const Stmt *list)
{
    return describe_run(dumper, &list);
}

/* What an `if` or a loop controls. */
static Node *describe_body(Dumper *dumper, const Stmt *list)
{
    uint32_t outer = dumper->line;
    Node *sequence = describe_statements(dumper, list);
    dumper->line = outer;
    return sequence && sequence->children.count == 1 ? sequence->children.items[0] : sequence;
}

static const char *selection_suffix(const Stmt *stmt)
{
    if (attribute_find(stmt->attributes, ATTRIBUTE_FLATTEN))
        return ": Flatten";
    return attribute_find(stmt->attributes, ATTRIBUTE_BRANCH) ? ": DontFlatten" : NULL;
}

static Node *describe_then(Dumper *dumper, const Stmt *stmt)
{
    dumper_move_to(dumper, stmt->loc);
    Node *condition = describe_expr(dumper, stmt->expr);
    Node *node = node_if(dumper, condition, describe_body(dumper, stmt->body));
    node->suffix = selection_suffix(stmt);
    return node;
}

/* A chain of `else if` may be long, so it is walked without recursion. */
static Node *describe_if(Dumper *dumper, const Stmt *stmt)
{
    Node *first = describe_then(dumper, stmt);
    for (Node *link = first; link && stmt->otherwise;) {
        stmt = stmt->otherwise;
        bool continues = stmt->kind == STMT_IF && !stmt->next;
        Node *heading = node_label(dumper, "false case");
        Node *rest = continues ? describe_then(dumper, stmt) : describe_body(dumper, stmt);
        node_add(dumper, link, rest ? heading : NULL);
        node_add(dumper, link, rest);
        link = continues ? rest : NULL;
    }
    return first;
}

static void add_section(Dumper *dumper, Node *loop, Node *part, const char *heading,
                        const char *if_absent)
{
    if (part || if_absent)
        node_add(dumper, loop, node_label(dumper, part ? heading : if_absent));
    node_add(dumper, loop, part);
}

static Node *describe_optional(Dumper *dumper, const Expr *expr)
{
    return expr ? describe_expr(dumper, expr) : NULL;
}

static Node *describe_loop(Dumper *dumper, const Stmt *stmt)
{
    Node *loop = node_label(dumper, stmt->kind == STMT_DO ? "Loop with condition not tested first"
                                                          : "Loop with condition tested first");
    if (attribute_find(stmt->attributes, ATTRIBUTE_UNROLL))
        loop->suffix = ": Unroll";
    else if (attribute_find(stmt->attributes, ATTRIBUTE_LOOP))
        loop->suffix = ": DontUnroll";
    add_section(dumper, loop, describe_optional(dumper, stmt->expr), "Loop Condition",
                "No loop condition");
    add_section(dumper, loop, describe_body(dumper, stmt->body), "Loop Body", "No loop body");
    if (stmt->kind != STMT_FOR)
        return loop;
    add_section(dumper, loop, describe_optional(dumper, stmt->step), "Loop Terminal Expression",
                NULL);

    Node *start = describe_body(dumper, stmt->start);
    if (start && stmt->start->kind == STMT_DECLARATION) {
        node_add(dumper, start, loop);
        return start;
    }
    Node *sequence = node_sequence(dumper, CHILDREN(start, loop));
    return start ? sequence : node_without_line(sequence);
}

static Node *describe_switch(Dumper *dumper, const Stmt *stmt)
{
    Node *heading = node_label(dumper, "switch");
    heading->suffix = selection_suffix(stmt);
    Node *condition =
        node_new(dumper, "condition", NULL, CHILDREN(describe_expr(dumper, stmt->expr)));
    Node *cases = node_sequence(dumper, NO_CHILDREN);
    Node *body = node_new(dumper, "body", NULL, CHILDREN(cases));
    for (const Stmt *next = stmt->body; next;) {
        node_add(dumper, cases, describe_run(dumper, &next));
        if (!next)
            break;
        node_add(dumper, cases, describe_statement(dumper, next));
        next = next->next;
    }
    return node_new(dumper, NULL, NULL, CHILDREN(heading, condition, body));
}

/* Clip and cull distances are packed element by element, in a sequence that has no line. */
static bool copies_distances(const Node *sequence)
{
    const Nodes *sides = &sequence->children.items[0]->children;
    VEC_EACH (i, *sides) {
        const Qualification *qualification = sides->items[i]->qualification;
        if (qualification && qualification->builtin && strstr(qualification->builtin, "Distance"))
            return true;
    }
    return false;
}

static Node *describe_compound(Dumper *dumper, const Stmt *stmt)
{
    nesting_enter(dumper->compilation, stmt->loc);
    Node *node;
    if (stmt->kind == STMT_BLOCK) {
        node = describe_statements(dumper, stmt->body);
        if (node && dumper->is_generated && !copies_distances(node))
            node->line = dumper->line;
    } else if (stmt->kind == STMT_IF) {
        node = describe_if(dumper, stmt);
    } else {
        node =
            stmt->kind == STMT_SWITCH ? describe_switch(dumper, stmt) : describe_loop(dumper, stmt);
    }
    nesting_leave(dumper->compilation);
    return node;
}

static Node *describe_return(Dumper *dumper, const Stmt *stmt)
{
    if (!stmt->expr)
        return node_label(dumper, "Branch: Return");
    Node *node = node_new(dumper, "Branch: Return with expression", NULL,
                          CHILDREN(describe_expr(dumper, stmt->expr)));
    node->line = node->last_line;
    return node;
}

static Node *describe_statement(Dumper *dumper, const Stmt *stmt)
{
    dumper_move_to(dumper, stmt->loc);
    switch (stmt->kind) {
    case STMT_EXPRESSION:
        return describe_optional(dumper, stmt->expr);
    case STMT_CASE:
        return node_new(dumper, "case:  with expression", NULL,
                        CHILDREN(describe_expr(dumper, stmt->expr)));
    case STMT_DEFAULT:
        return node_label(dumper, "default: ");
    case STMT_BREAK:
        return node_label(dumper, "Branch: Break");
    case STMT_CONTINUE:
        return node_label(dumper, "Branch: Continue");
    case STMT_DISCARD:
        return node_label(dumper, "Branch: Kill");
    case STMT_RETURN:
        return describe_return(dumper, stmt);
    default:
        return describe_compound(dumper, stmt);
    }
}

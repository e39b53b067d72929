/* Statements' constructor, and access to attribute lists. */
#include "ast/tree.h"

const Attribute *attribute_find(const Attribute *list, AttributeKind kind)
{
    while (list && list->kind != kind)
        list = list->next;
    return list;
}

int64_t attribute_integer(const Attribute *attribute, uint32_t index)
{
    return attribute->arguments.items[index]->scalars[0].i;
}

const char *attribute_string(const Attribute *attribute, uint32_t index)
{
    return attribute->arguments.items[index]->string;
}

bool stmt_holds_others(StmtKind kind)
{
    return kind == STMT_BLOCK || (kind >= STMT_IF && kind <= STMT_SWITCH);
}

Stmt *stmt_new(Arena *arena, StmtKind kind, SourceLoc loc)
{
    Stmt *stmt = arena_alloc(arena, stmt_holds_others(kind) ? sizeof(Stmt) : offsetof(Stmt, body));
    stmt->kind = kind;
    stmt->loc = loc;
    return stmt;
}

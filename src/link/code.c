/* Generates typed tree. Everything is placed at the entry point's line. */
#include "link/entry.h"

Function *function_make(Entry *entry, const char *name, Code *code)
{
    Linker *linker = entry->linker;
    Function *function = ARENA_NEW(linker->arena, Function);
    *function = (Function){.name = name,
                           .result = {.type = linker->types->void_type},
                           .loc = entry->loc,
                           .end_loc = entry->point->source->end_loc,
                           .body = stmt_new(linker->arena, STMT_BLOCK, 0)};
    *code = (Code){entry, &function->body->body};
    return function;
}

Expr *function_add_input(const Code *code, Function *function, const char *name, const Type *type)
{
    Linker *linker = code->entry->linker;
    Variable *parameter = variable_make(linker, VARIABLE_PARAMETER, name, type, code->entry->loc);
    parameter->qualifiers = QUALIFIER_IN;
    VEC_PUSH(linker->arena, function->parameters, parameter);
    return code_name(code, parameter);
}

void code_add(Code *code, Stmt *stmt)
{
    *code->tail = stmt;
    code->tail = &stmt->next;
}

static Stmt *add_statement(Code *code, StmtKind kind)
{
    Stmt *stmt = stmt_new(code->entry->linker->arena, kind, code->entry->loc);
    code_add(code, stmt);
    return stmt;
}

void code_add_expr(Code *code, Expr *expr)
{
    add_statement(code, STMT_EXPRESSION)->expr = expr;
}

Code code_add_block(Code *code)
{
    return (Code){code->entry, &add_statement(code, STMT_BLOCK)->body};
}

Variable *code_add_local(Code *code, const char *name, const Type *type)
{
    Variable *local =
        variable_make(code->entry->linker, VARIABLE_LOCAL, name, type, code->entry->loc);
    add_statement(code, STMT_DECLARATION)->variable = local;
    return local;
}

static Expr *convert(const Code *code, Expr *value, const Type *type)
{
    Linker *linker = code->entry->linker;
    if (value->type == type)
        return value;
    if (type->kind != TYPE_OBJECT) {
        value = sema_cast(&linker->sema, code->entry->loc, type, value);
        value->flags &= (uint8_t)~EXPR_IS_EXPLICIT;
        return value;
    }
    Expr *object = expr_new(linker->arena, EXPR_CONVERT, code->entry->loc, type);
    object->conversion = CONVERT_OBJECT;
    object->operand = value;
    return object;
}

void code_assign(Code *code, Expr *target, Expr *value)
{
    code_add_expr(code, expr_pair(code->entry->linker->arena, EXPR_ASSIGN, OPERATOR_NONE,
                                  code->entry->loc, target->type, target,
                                  convert(code, value, target->type)));
}

Expr *code_number(const Code *code, ScalarKind scalar, int64_t value)
{
    Linker *linker = code->entry->linker;
    return expr_scalar(linker->arena, code->entry->loc, type_scalar(linker->types, scalar),
                       scalar_convert((Scalar){.i = value}, SCALAR_INT64, scalar));
}

/* It has no position, as in glslang's tree. */
Expr *code_name(const Code *code, Variable *variable)
{
    return expr_variable(code->entry->linker->arena, 0, variable);
}

Expr *code_element(const Code *code, Expr *base, Expr *index)
{
    return expr_pair(code->entry->linker->arena, EXPR_INDEX, OPERATOR_NONE, code->entry->loc,
                     base->type->element, base, index);
}

Expr *code_part(const Code *code, Expr *base, uint32_t index)
{
    if (base->type->kind == TYPE_STRUCT)
        return expr_member(code->entry->linker->arena, code->entry->loc, base, index);
    return code_element(code, base, code_number(code, SCALAR_INT, index));
}

/* A program as HLSL. Here it is decided which conversions and literal types the text can leave to
 * the compiler without changing its meaning. */
#include "program.h"

#include <inttypes.h>
#include <stdarg.h>

typedef struct {
    const Program *program;
    FILE *file;
    const Type *generic;
    uint32_t indent;
} Printer;

static void print_expression(Printer *printer, const Node *node);
static void print_statement(Printer *printer, const Node *node);

__attribute__((format(printf, 2, 3))) static void put(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(printer->file, format, arguments);
    va_end(arguments);
}

static void start_line(Printer *printer)
{
    put(printer, "\n%*s", (int)printer->indent * 4, "");
}

/* Types. */

/* With an empty name, it is the type alone. */
static void print_declarator(Printer *printer, const Type *type, const char *name)
{
    static const char *const bases[BASE_COUNT] = {
        "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "float", "double"};
    const Type *inner = type;
    while (inner->shape == ARRAY)
        inner = inner->element;
    if (inner == printer->generic) {
        put(printer, "T");
    } else if (inner->shape == HANDLE) {
        put(printer, "RWStructuredBuffer<");
        print_declarator(printer, inner->element, "");
        put(printer, ">");
    } else if (inner->shape == STRUCT) {
        put(printer, "S%u", inner->number);
    } else {
        put(printer, "%s", inner->shape == VOID ? "void" : bases[inner->base]);
        if (inner->shape == VECTOR || inner->shape == MATRIX)
            put(printer, "%u", inner->length);
        if (inner->shape == MATRIX)
            put(printer, "x%u", inner->element->length);
    }
    put(printer, "%s%s", *name ? " " : "", name);
    for (; type != inner; type = type->element)
        put(printer, "[%u]", type->length);
}

static void print_type(Printer *printer, const Type *type)
{
    print_declarator(printer, type, "");
}

/* Expressions. */

static void print_literal(Printer *printer, const Node *node)
{
    Base base = node->type->base;
    if (base == BOOL)
        put(printer, "%s", node->value.u ? "true" : "false");
    else if (base_is(base, ON_FLOATS))
        put(printer, "%.1f", node->value.f);
    else if (base_is(base, ON_SIGNED))
        put(printer, "%" PRId64, node->value.i);
    else
        put(printer, "%" PRIu64 "%s", node->value.u, base == UINT64 ? "ull" : "");
}

static void print_constant(Printer *printer, const Node *node)
{
    Base base = node->type->base;
    if (base != BOOL && base != UINT && base != FLOAT) {
        put(printer, "(");
        print_type(printer, node->type);
        put(printer, ")");
    }
    print_literal(printer, node);
    if (base == UINT || base == FLOAT)
        put(printer, base == UINT ? "u" : "f");
}

static bool is_postfix(const Node *node)
{
    if (node->kind == NODE_OPERATION)
        return operations[node->operation].form >= FORM_FUNCTION;
    return (node->kind >= NODE_VARIABLE && node->kind <= NODE_SWIZZLE) ||
           node->kind == NODE_CONSTRUCT || node->kind == NODE_CALL;
}

static void print_operand(Printer *printer, const Node *node)
{
    put(printer, "%s", is_postfix(node) ? "" : "(");
    print_expression(printer, node);
    put(printer, "%s", is_postfix(node) ? "" : ")");
}

/* An item of a list, where a comma would end it. */
static void print_item(Printer *printer, const Node *node)
{
    (node->kind == NODE_COMMA ? print_operand : print_expression)(printer, node);
}

static bool is_implicit_conversion(const Node *node)
{
    return node->kind == NODE_CONVERT && node->is_implicit && type_is_numeric(node->type) &&
           type_is_numeric(node->children[0]->type);
}

/* Where the context converts to the node's type. */
static void print_converted(Printer *printer, const Node *node)
{
    if (node->kind == NODE_CONSTANT && node->is_implicit)
        print_literal(printer, node);
    else
        print_item(printer, is_implicit_conversion(node) ? node->children[0] : node);
}

/* Whether the usual arithmetic conversions would give it its type, next to an operand of that. */
static bool follows_other_operand(const Node *node)
{
    if (!is_implicit_conversion(node))
        return false;
    const Type *from = node->children[0]->type, *to = node->type;
    bool loses_sign = base_is(to->base, ON_SIGNED) && base_is(from->base, ON_INTEGERS & ~ON_SIGNED);
    return from->base <= to->base && !loses_sign && (from->size == 1 || from->size >= to->size) &&
           (to->shape != SCALAR || from->shape == SCALAR);
}

static void print_side(Printer *printer, const Node *node, bool may_follow)
{
    bool follows = may_follow && follows_other_operand(node);
    const Node *written = follows ? node->children[0] : node;
    if (may_follow && written->kind == NODE_CONSTANT && node->is_implicit &&
        written->type->base == node->type->base)
        print_literal(printer, written);
    else
        print_operand(printer, written);
}

static void print_items(Printer *printer, const Node *node, const char *open, const char *close)
{
    for (uint32_t i = 0; i < node->count; i++) {
        put(printer, "%s", i ? ", " : open);
        print_item(printer, node->children[i]);
    }
    put(printer, "%s", close);
}

static void print_operation(Printer *printer, const Node *node)
{
    const OperationInfo *info = &operations[node->operation];
    bool is_logical = node->operation == OP_AND || node->operation == OP_OR;
    if (is_logical && printer->program->is_2021 && node->type->shape != SCALAR) {
        print_items(printer, node, node->operation == OP_AND ? "and(" : "or(", ")");
    } else if (info->form >= FORM_FUNCTION) {
        put(printer, "%s", info->spelling);
        print_items(printer, node, "(", ")");
    } else if (info->form == FORM_PREFIX) {
        put(printer, "%s", info->spelling);
        print_operand(printer, node->children[0]);
    } else {
        bool shifts = node->operation == OP_SHIFT_LEFT || node->operation == OP_SHIFT_RIGHT;
        bool right_follows = node->children[1]->is_implicit;
        print_side(printer, node->children[0], !shifts && !right_follows);
        put(printer, " %s ", info->spelling);
        print_side(printer, node->children[1], right_follows);
    }
}

static void print_swizzle(Printer *printer, const Node *node)
{
    const Type *whole = node->children[0]->type;
    print_operand(printer, node->children[0]);
    put(printer, ".");
    for (uint32_t i = 0; i < node->type->size; i++) {
        uint32_t component = node->components[i];
        if (whole->shape == MATRIX)
            put(printer, "_m%u%u", component / whole->element->size,
                component % whole->element->size);
        else
            put(printer, "%c", "xyzw"[component]);
    }
}

static void print_raw_access(Printer *printer, const Variable *raw, const Node *stored)
{
    put(printer, "%s.%s<", raw->name, stored ? "Store" : "Load");
    print_type(printer, raw->type);
    put(printer, ">(%s * %u", printer->program->invocation->name, raw->type->size * 4);
    if (stored) {
        put(printer, ", ");
        print_item(printer, stored);
    }
    put(printer, ")");
}

static void print_variable(Printer *printer, const Variable *variable)
{
    if (variable->storage == STORAGE_RAW)
        print_raw_access(printer, variable, NULL);
    else if (variable->storage == STORAGE_READABLE || variable->storage == STORAGE_GROUPSHARED)
        put(printer, "%s[%s]", variable->name, printer->program->invocation->name);
    else
        put(printer, "%s", variable->name);
}

static void print_assignment(Printer *printer, const Node *node)
{
    const Node *place = node->children[0], *value = node->children[1];
    if (place->kind == NODE_VARIABLE && place->variable->storage == STORAGE_RAW) {
        print_raw_access(printer, place->variable, value);
        return;
    }
    print_expression(printer, place);
    put(printer, " %s= ", node->is_compound ? operations[node->operation].spelling : "");
    if (node->is_compound)
        print_side(printer, value, value->type == place->type);
    else
        print_converted(printer, value);
}

static void print_call(Printer *printer, const Node *node)
{
    const Function *function = node->function;
    if (function->is_method) {
        print_operand(printer, node->children[0]);
        put(printer, ".");
    }
    put(printer, "f%u", function->number);
    if (function->generic && !node->is_implicit) {
        put(printer, "<");
        print_type(printer, function->generic);
        put(printer, " >");
    }
    put(printer, "(");
    for (uint32_t i = function->is_method; i < node->count; i++) {
        put(printer, "%s", i > function->is_method ? ", " : "");
        (function->generic && node->is_implicit ? print_item : print_converted)(printer,
                                                                                node->children[i]);
    }
    put(printer, ")");
}

static void print_expression(Printer *printer, const Node *node)
{
    static const char *const atomics[OP_COUNT] = {
        [OP_ADD] = "InterlockedAdd(",   [OP_BIT_AND] = "InterlockedAnd(",
        [OP_BIT_OR] = "InterlockedOr(", [OP_BIT_XOR] = "InterlockedXor(",
        [OP_MIN] = "InterlockedMin(",   [OP_MAX] = "InterlockedMax("};
    const Node *first = node->children[0];
    const char *step = node->operation == OP_ADD ? "++" : "--";
    switch (node->kind) {
    case NODE_CONSTANT:
        print_constant(printer, node);
        break;
    case NODE_VARIABLE:
        print_variable(printer, node->variable);
        break;
    case NODE_FIELD:
        print_operand(printer, first);
        put(printer, ".m%u", node->index);
        break;
    case NODE_INDEX:
        print_operand(printer, first);
        put(printer, "[");
        print_side(printer, node->children[1], node->children[1]->kind == NODE_CONSTANT);
        put(printer, "]");
        break;
    case NODE_ELEMENT:
        print_operand(printer, first);
        put(printer, "[%s]", printer->program->invocation->name);
        break;
    case NODE_SWIZZLE:
        print_swizzle(printer, node);
        break;
    case NODE_OPERATION:
        print_operation(printer, node);
        break;
    case NODE_CONVERT:
        put(printer, "(");
        print_type(printer, node->type);
        put(printer, ")");
        print_operand(printer, first);
        break;
    case NODE_CONSTRUCT:
        print_type(printer, node->type);
        print_items(printer, node, "(", ")");
        break;
    case NODE_LIST:
        print_items(printer, node, "{", "}");
        break;
    case NODE_CHOICE:
        for (uint32_t i = 0; i < 3; i++) {
            print_operand(printer, node->children[i]);
            put(printer, "%s", (const char *[]){" ? ", " : ", ""}[i]);
        }
        break;
    case NODE_COMMA:
        print_items(printer, node, "", "");
        break;
    case NODE_ASSIGN:
        print_assignment(printer, node);
        break;
    case NODE_STEP:
        put(printer, "%s", node->is_postfix ? "" : step);
        print_operand(printer, first);
        put(printer, "%s", node->is_postfix ? step : "");
        break;
    case NODE_ATOMIC:
        print_items(printer, node, atomics[node->operation], ")");
        break;
    default:
        print_call(printer, node);
    }
}

/* Statements. */

static void print_declaration(Printer *printer, const Variable *variable, const Node *value)
{
    put(printer, "%s", variable->is_const ? "const " : "");
    print_declarator(printer, variable->type, variable->name);
    if (value) {
        put(printer, " = ");
        print_converted(printer, value);
    }
    put(printer, ";");
}

static void print_block(Printer *printer, const Node *block, const char *prologue)
{
    put(printer, "{%s", prologue);
    printer->indent++;
    for (uint32_t i = 0; i < block->count; i++) {
        start_line(printer);
        print_statement(printer, block->children[i]);
    }
    printer->indent--;
    start_line(printer);
    put(printer, "}");
}

static void print_head(Printer *printer, const Node *node, const char *keyword)
{
    put(printer, "%s (", keyword);
    if (node->kind == NODE_FOR) {
        print_statement(printer, node->children[2]);
        put(printer, " ");
    }
    print_expression(printer, node->children[0]);
    if (node->kind == NODE_FOR) {
        put(printer, "; ");
        print_expression(printer, node->children[3]);
    }
    put(printer, node->kind == NODE_DO ? ");" : ") ");
}

static void print_statement(Printer *printer, const Node *node)
{
    static const char *const keywords[] = {[NODE_IF] = "if",
                                           [NODE_FOR] = "for",
                                           [NODE_WHILE] = "while",
                                           [NODE_SWITCH] = "switch",
                                           [NODE_DEFAULT] = "default:",
                                           [NODE_BREAK] = "break;",
                                           [NODE_CONTINUE] = "continue;"};
    if (node->attribute)
        put(printer, "[%s] ", node->attribute);
    switch (node->kind) {
    case NODE_BLOCK:
        print_block(printer, node, "");
        break;
    case NODE_DECLARE:
        print_declaration(printer, node->variable, node->children[0]);
        break;
    case NODE_IF:
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_SWITCH:
        print_head(printer, node, keywords[node->kind]);
        print_block(printer, node->children[1], "");
        if (node->kind == NODE_IF && node->children[2]->count) {
            put(printer, " else ");
            print_block(printer, node->children[2], "");
        }
        break;
    case NODE_DO:
        put(printer, "do ");
        print_block(printer, node->children[1], "");
        print_head(printer, node, " while");
        break;
    case NODE_CASE:
        put(printer, "case %" PRId64 ":", node->value.i);
        break;
    case NODE_DEFAULT:
    case NODE_BREAK:
    case NODE_CONTINUE:
        put(printer, "%s", keywords[node->kind]);
        break;
    case NODE_RETURN:
        put(printer, node->count ? "return " : "return");
        if (node->count)
            print_converted(printer, node->children[0]);
        put(printer, ";");
        break;
    default:
        print_expression(printer, node);
        put(printer, ";");
    }
}

/* Declarations. */

static void print_signature(Printer *printer, const Function *function, bool is_qualified)
{
    static const char *const directions[] = {
        [PASS_IN] = "", [PASS_OUT] = "out ", [PASS_INOUT] = "inout "};
    print_type(printer, function->result);
    put(printer, " ");
    if (function->is_method && is_qualified)
        put(printer, "S%u::", function->parameters[0]->type->number);
    put(printer, "f%u(", function->number);
    for (uint32_t i = function->is_method; i < function->parameter_count; i++) {
        const Variable *parameter = function->parameters[i];
        put(printer, "%s%s", i > function->is_method ? ", " : "", directions[parameter->passing]);
        print_declarator(printer, parameter->type, parameter->name);
    }
    put(printer, ")");
}

static void print_struct(Printer *printer, const Type *type)
{
    put(printer, "struct S%u {", type->number);
    for (uint32_t i = 0; i < type->length; i++) {
        put(printer, " %s%s", type->majorness[i] ? type->majorness[i] : "",
            type->majorness[i] ? " " : "");
        print_declarator(printer, type->fields[i], (char[]){'m', (char)('0' + i), 0});
        put(printer, ";");
    }
    for (uint32_t i = 0; i < printer->program->function_count; i++) {
        const Function *function = printer->program->functions[i];
        if (function->uses && function->is_method && function->parameters[0]->type == type) {
            put(printer, " ");
            print_signature(printer, function, false);
            put(printer, ";");
        }
    }
    put(printer, " };\n");
}

static void print_global(Printer *printer, const Variable *variable)
{
    const char *name = variable->name;
    if (variable->storage >= STORAGE_HANDLE)
        put(printer, "[[vk::binding(%u)]] ", variable->binding);
    switch (variable->storage) {
    case STORAGE_STATIC:
        put(printer, "static ");
        print_declaration(printer, variable, variable->initializer);
        break;
    case STORAGE_GROUPSHARED:
        put(printer, "groupshared ");
        print_declarator(printer, variable->type, name);
        put(printer, "[%d];", INVOCATIONS);
        break;
    case STORAGE_UNIFORM:
        put(printer,
            printer->program->has_cbuffer ? "cbuffer Block { S%u %s; }" : "ConstantBuffer<S%u> %s;",
            variable->type->number, name);
        break;
    case STORAGE_READABLE:
        put(printer, "StructuredBuffer<S%u> %s;", variable->type->number, name);
        break;
    case STORAGE_RAW:
        put(printer, "RWByteAddressBuffer %s;", name);
        break;
    default:
        print_declaration(printer, variable, NULL);
    }
    put(printer, "\n");
}

static void print_function(Printer *printer, const Function *function)
{
    printer->generic = function->generic;
    put(printer, "\n%s", function->generic ? "template <typename T> " : "");
    if (function->attribute)
        put(printer, "[%s] ", function->attribute);
    print_signature(printer, function, true);
    put(printer, "\n");
    print_block(printer, function->body, "");
    put(printer, "\n");
    printer->generic = NULL;
}

void program_print(const Program *program, FILE *file)
{
    Printer printer = {.program = program, .file = file};
    program_count_uses(program);
    /* A method's parameter may be of a later struct. */
    for (uint32_t i = 0; i < program->struct_count; i++)
        put(&printer, "struct S%u;%s", i, i + 1 < program->struct_count ? " " : "\n");
    for (uint32_t i = 0; i < program->struct_count; i++)
        print_struct(&printer, program->structs[i]);
    for (uint32_t i = 0; i < program->global_count; i++) {
        if (program->globals[i]->uses || program->globals[i] == program->invocation)
            print_global(&printer, program->globals[i]);
    }
    for (uint32_t i = 0; i + 1 < program->function_count; i++) {
        if (program->functions[i]->uses)
            print_function(&printer, program->functions[i]);
    }
    char prologue[40];
    (void)snprintf(prologue, sizeof prologue, "\n    %s = index;", program->invocation->name);
    put(&printer, "\n[numthreads(%d, 1, 1)] void main(uint index : SV_GroupIndex)\n", INVOCATIONS);
    print_block(&printer, program->functions[program->function_count - 1]->body, prologue);
    put(&printer, "\n");
}

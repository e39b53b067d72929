/* Nodes as lines of text. A chain of operators is as deep as it is long, so nothing recurses. */
#include "dump/describe.h"

#include <inttypes.h>
#include <math.h>

/* The notation repeats whole types and operands, so a small source can have a huge tree. */
enum { MAX_DUMP_MEGABYTES = 128 };

void dump_check_size(Dumper *dumper, const Text *text)
{
    if (text->bytes.count > (uint32_t)MAX_DUMP_MEGABYTES << 20)
        report_fatal(dumper->compilation, 0, "the tree's text is longer than the limit of %d MB",
                     MAX_DUMP_MEGABYTES);
}

static void start_line(Dumper *dumper, Text *text, uint32_t line, uint32_t depth)
{
    dump_check_size(dumper, text);
    text_add(text, line ? "0:" : "0:? ");
    if (line)
        text_add_unsigned(text, line);
    text_add_spaces(text, 2 * depth);
}

static void print_float(Text *text, double value)
{
    double size = fabs(value);
    if (isnan(value))
        text_add(text, "1.#IND");
    else if (isinf(value))
        text_add(text, value < 0 ? "-1.#INF" : "+1.#INF");
    else if (size > 1e12 || (size > 0 && size < 1e-5))
        text_add_float(text, 'e', 13, value);
    else
        text_add_float(text, 'f', 6, value);
}

static void print_scalar(Text *text, ScalarKind kind, Scalar value)
{
    const ScalarInfo *info = &scalar_info[kind];
    if (info->is_float) {
        print_float(text, value.f);
        return;
    }
    if (!info->is_integer)
        text_add(text, value.u ? "true" : "false");
    else if (info->is_signed)
        text_format(text, "%" PRId64, value.i);
    else
        text_add_unsigned(text, value.u);
    text_format(text, " (const %s)", notation_scalar(kind));
}

/* Of component `index`, when `type` is flattened. */
static ScalarKind component_scalar(const Type *type, uint32_t index)
{
    while (!type_has_scalars(type)) {
        uint32_t part = 0;
        if (type->kind == TYPE_ARRAY)
            index %= type->element->components;
        for (; index >= type_part(type, part)->components; part++)
            index -= type_part(type, part)->components;
        type = type_part(type, part);
    }
    return type->scalar;
}

static void print_line(Dumper *dumper, Text *text, const Node *node, uint32_t depth)
{
    start_line(dumper, text, node->line, depth);
    text_add(text, node->label);
    if (node->type && !node->hides_type) {
        text_add(text, " (");
        notation_add_type(dumper, text, node->type, node->qualification);
        text_add_char(text, ')');
    }
    if (node->suffix)
        text_add(text, node->suffix);
    text_add_char(text, '\n');

    for (uint32_t i = 0; node->type && node->scalars && i < node->type->components; i++) {
        start_line(dumper, text, node->line, depth + 1);
        print_scalar(text, component_scalar(node->type, i), node->scalars[i]);
        text_add_char(text, '\n');
    }
}

typedef struct {
    const Node *node;
    uint32_t depth;
} Waiting;

void node_print(Dumper *dumper, Text *text, const Node *root)
{
    VEC(Waiting) stack = {0};
    VEC_PUSH(dumper->arena, stack, (Waiting){root, 0});
    while (stack.count) {
        Waiting next = VEC_POP(stack);
        if (next.node->label)
            print_line(dumper, text, next.node, next.depth++);
        for (uint32_t i = next.node->children.count; i-- > 0;)
            VEC_PUSH(dumper->arena, stack, (Waiting){next.node->children.items[i], next.depth});
    }
}

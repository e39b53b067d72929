/* The IR's text form, for regions and for blocks. Constants are written where they are used. */
#include "driver/stages.h"
#include "ir/region.h"
#include "spirv/grammar.h"

#include <inttypes.h>

typedef struct {
    Text *text;
    Arena *arena;
    Map numbers; /* Of values and labels, in order of first mention. */
    uint32_t depth;
} Printer;

#define OWN(name) [IR_##name - IR_LITERAL] = #name
static const char own_names[IR_PHI - IR_LITERAL + 1][16] = {
    OWN(ZERO),        OWN(UNDEFINED),   OWN(PARAMETER),   OWN(VARIABLE),      OWN(CALL),
    OWN(INDEX),       OWN(NON_UNIFORM), OWN(BUFFER_DATA), OWN(BUFFER_LENGTH), OWN(BUFFER_COUNTER),
    OWN(DEBUG_VALUE), OWN(AT_VERTEX),   OWN(ALIAS),       OWN(SPILL),         OWN(BLOCK),
    OWN(IF),          OWN(ELSE),        OWN(LOOP),        OWN(SWITCH),        OWN(CASE),
    OWN(END),         OWN(JUMP),        OWN(PHI),
};

static const char *op_name(IrOp op)
{
    if (op >= IR_LITERAL)
        return own_names[op - IR_LITERAL];
    if (op >= IR_FIRST_GLSL)
        return spirv_enumerant_name(KIND_GLSL_SET, (uint32_t)op - IR_FIRST_GLSL);
    return spirv_enumerant_name(KIND_OP, op);
}

static void print_number(Printer *printer, char prefix, const void *named)
{
    uint32_t *number = map_get(&printer->numbers, pointer_key(named));
    if (!number) {
        number = ARENA_NEW(printer->arena, uint32_t);
        map_put(printer->arena, &printer->numbers, pointer_key(named), number);
        *number = printer->numbers.count;
    }
    text_format(printer->text, "%c%" PRIu32, prefix, *number);
}

static void print_scalar(Text *text, const Inst *constant)
{
    const ScalarInfo *info = &scalar_info[constant->type->scalar];
    if (info->is_float)
        text_add_float(text, 'g', info->bits == 64 ? 17 : 9, constant->value.f);
    else if (!info->is_integer)
        text_add(text, constant->value.u ? "true" : "false");
    else if (info->is_signed)
        text_format(text, "%" PRId64, constant->value.i);
    else
        text_format(text, "%" PRIu64 "u", constant->value.u);
}

static void print_string(Text *text, const char *string)
{
    text_add_char(text, '"');
    for (; *string; string++) {
        if ((unsigned char)*string < ' ' || *string == '"' || *string == '\\')
            text_format(text, "\\%03o", (unsigned)*string);
        else
            text_add_char(text, *string);
    }
    text_add_char(text, '"');
}

static void print_values(Printer *printer, Inst *const *values, uint32_t count);

static void print_value(Printer *printer, const Inst *value)
{
    Text *text = printer->text;
    if (!inst_is_interned(value)) {
        print_number(printer, '%', value);
    } else if (value->op == IR_LITERAL) {
        text_add_unsigned(text, value->value.u);
    } else if (value->op < IR_CONSTANT) {
        print_string(text, value->text);
    } else if (value->op == IR_CONSTANT) {
        print_scalar(text, value);
    } else if (value->op == IR_COMPOSITE) {
        text_add_char(text, '{');
        print_values(printer, value->operands, value->count);
        text_add(text, " }");
    } else if (value->op < IR_SPEC_CONSTANT) {
        text_add(text, op_name(value->op));
    } else if (value->global->name && *value->global->name) {
        text_format(text, "@%s", value->global->name);
    } else {
        print_number(printer, '@', value);
    }
}

static void print_values(Printer *printer, Inst *const *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        text_add_char(printer->text, ' ');
        print_value(printer, values[i]);
    }
}

static void print_type(Printer *printer, const Type *type)
{
    if (type->kind == TYPE_POINTER || type->kind == TYPE_SAMPLED_IMAGE)
        text_format(printer->text, " : %s %s",
                    type->kind == TYPE_POINTER ? "pointer to" : "sampled",
                    type_name(printer->arena, type->element));
    else
        text_format(printer->text, " : %s", type_name(printer->arena, type));
}

/* What the instruction names apart from its operands. */
static void print_subject(Printer *printer, const Inst *inst)
{
    Text *text = printer->text;
    bool has_variable =
        inst->op == IR_VARIABLE || inst->op == IR_PARAMETER || inst->op == IR_DEBUG_VALUE;
    if (has_variable && inst->variable && inst->variable->name) {
        text_format(text, " %s", inst->variable->name);
    } else if (inst->op == IR_CALL) {
        text_format(text, " %s", inst->callee->name);
    } else if (inst->op == IR_JUMP) {
        print_number(printer, ' ', inst->edge->target);
        print_values(printer, inst->edge->values.items, inst->edge->values.count);
    } else if (inst->op == IR_CASE && inst->label->is_default) {
        text_add(text, " default");
    }
}

static void print_inst(Printer *printer, const Inst *inst)
{
    Text *text = printer->text;
    bool is_marker = inst_is_marker(inst);
    if (is_marker && !inst_opens_region(inst))
        printer->depth--;
    text_add_spaces(text, inst->op == SpvOpLabel ? 0 : 2 * printer->depth);
    if (is_marker && inst->op != IR_END)
        printer->depth++;

    if (inst->type || inst->op == SpvOpLabel) {
        print_number(printer, '%', inst);
        text_add(text, " = ");
    }
    text_add(text, op_name(inst->op));
    print_subject(printer, inst);
    print_values(printer, inst->operands, inst->count);
    if (is_marker) {
        text_add(text, " ; label");
        print_number(printer, ' ', inst->label);
    }
    if (inst->type)
        print_type(printer, inst->type);
    text_add(text, inst->flags & INST_PRECISE ? " precise\n" : "\n");
    for (uint32_t i = 0; is_marker && i < inst->label->phis.count; i++)
        print_inst(printer, inst->label->phis.items[i]);
}

void ir_print(Text *text, IrModule *module)
{
    VEC_EACH (i, module->functions) {
        const IrFunction *function = module->functions.items[i];
        Printer printer = {.text = text, .arena = module->arena, .depth = 1};
        text_format(text, "%sfunction %s", i ? "\n" : "", function->name);
        print_type(&printer, function->result);
        text_add_char(text, '\n');
        VEC_EACH (j, function->parameters)
            print_inst(&printer, function->parameters.items[j]);
        VEC_EACH (j, function->body)
            print_inst(&printer, function->body.items[j]);
    }
}

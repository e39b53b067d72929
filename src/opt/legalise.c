/* Rewrites what SPIR-V has no instruction for, now that every value is as known as it will get, and
 * reports what Vulkan cannot express at all. */
#include "opt/optimizer.h"

typedef struct {
    bool adds_load_offsets; /* To the coordinate, if they are not constant. */
} LegalRules;

static const LegalRules legal_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] = {.adds_load_offsets = false},
    [DIALECT_GLSLANG] = {.adds_load_offsets = true},
};

void optimizer_refuse(Optimizer *optimizer, const Inst *inst, const char *message)
{
    optimizer->is_illegal = true;
    if (optimizer->effort == EFFORT_FULL)
        report_error(optimizer->module->compilation, inst->loc, "%s", message);
}

static void check_choice(Optimizer *optimizer, const Inst *choice)
{
    if (choice->type->flags & TYPE_HOLDS_RESOURCE)
        optimizer_refuse(optimizer, choice,
                         "which resource this is depends on a run-time value, and not all of those "
                         "that it could be are global resources or their elements");
}

/* Before SPIR-V 1.4, a select of vectors needs a condition for each component. */
static void legalise_select(Optimizer *optimizer, Inst *select)
{
    check_choice(optimizer, select);
    if (select->type->kind == TYPE_VECTOR && select->operands[0]->type->kind == TYPE_SCALAR &&
        optimizer->module->compilation->options->spirv_version < SPIRV_VERSION(1, 4))
        select->operands[0] =
            value_splat(&optimizer->values, select->operands[0], select->type->components);
}

static Inst *table_of(Optimizer *optimizer, Inst *constant)
{
    Inst *table = map_get(&optimizer->tables, pointer_key(constant));
    if (!table) {
        table = ir_new_global(optimizer->module, NULL, constant->type, SpvStorageClassPrivate,
                              constant);
        table->global->is_read_only = true;
        map_put(optimizer->arena, &optimizer->tables, pointer_key(constant), table);
    }
    return table;
}

/* Only memory can be indexed at run time. */
static Inst *address_of(Optimizer *optimizer, Inst *value)
{
    Values *values = &optimizer->values;
    Inst *source = value_source(values, value);
    if (source)
        return source;
    if (inst_is_constant(value))
        return table_of(optimizer, value);
    const Type *type = type_pointer(optimizer->module->types, value->type, SpvStorageClassFunction,
                                    LAYOUT_NONE, MAJOR_COLUMN);
    return value_float(values, IR_SPILL, type, OPERANDS(value));
}

static Inst *legalise_index(Optimizer *optimizer, const Inst *index)
{
    Values *values = &optimizer->values;
    Inst *whole = address_of(optimizer, inst_resolve(index->operands[0]));
    return value_append(values, SpvOpLoad, index->type,
                        OPERANDS(value_access(values, whole, index->operands[1])));
}

/* The same pointer, but into another element of its variable. Null if that is no array. */
static Inst *at_vertex(Values *values, const Inst *pointer, Inst *vertex)
{
    if (pointer->op != SpvOpAccessChain)
        return NULL;
    Inst *base = pointer->operands[0];
    if (base->op == IR_GLOBAL)
        return base->type->element->kind == TYPE_ARRAY ? value_access(values, base, vertex) : NULL;
    base = at_vertex(values, base, vertex);
    return base ? value_access(values, base, pointer->operands[1]) : NULL;
}

/* Reads again, as `inst` asks, the stage input that `value` came from. Null if there is none. */
static Inst *reread_input(Values *values, const Inst *inst, Inst *value)
{
    value = inst_resolve(value);
    if (value->op == IR_UNDEFINED || inst_is_constant(value))
        return value;
    if (value_is_op(value, SpvOpCompositeExtract) &&
        value->operands[0]->type->kind == TYPE_VECTOR) {
        Inst *whole = reread_input(values, inst, value->operands[0]);
        return whole ? value_extract(values, whole, inst_literal(value, 1)) : NULL;
    }
    bool is_interpolated = inst->op != IR_AT_VERTEX;
    if (value_is_op(value, SpvOpCompositeConstruct) ||
        (is_interpolated && type_is_aggregate_or_matrix(value->type))) {
        uint32_t first = values->stack.count;
        for (uint32_t i = 0; i < type_part_count(value->type); i++) {
            Inst *part = reread_input(values, inst, value_extract(values, value, i));
            if (!part)
                return NULL;
            values_push(values, part);
        }
        return value_construct_pushed(values, value->type, first);
    }

    Inst *pointer = value_source(values, value);
    if (!pointer || pointer->type->length != SpvStorageClassInput)
        return NULL;
    if (is_interpolated)
        return value_add(values, inst->op, value->type,
                         (Inst *const[]){pointer, inst->operands[inst->count - 1]}, inst->count);
    pointer = at_vertex(values, pointer, inst->operands[1]);
    return pointer ? value_add(values, SpvOpLoad, value->type, OPERANDS(pointer)) : NULL;
}

static Inst *legalise_interpolant(Optimizer *optimizer, Inst *inst)
{
    Values *values = &optimizer->values;
    uint32_t available = values->available.count;
    Inst *value = reread_input(values, inst, inst->operands[0]);
    values_forget(values, available);
    if (value)
        return value;
    optimizer_refuse(optimizer, inst,
                     "this attribute must be an unchanged input of the pixel shader");
    return ir_undefined(optimizer->module, inst->type);
}

static bool takes_image_operands(IrOp op)
{
    return (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageRead) ||
           (op >= SpvOpImageSparseSampleImplicitLod && op <= SpvOpImageSparseDrefGather) ||
           op == SpvOpImageSparseRead;
}

static bool is_gather(IrOp op)
{
    return op == SpvOpImageGather || op == SpvOpImageDrefGather || op == SpvOpImageSparseGather ||
           op == SpvOpImageSparseDrefGather;
}

static bool addresses_texels(IrOp op)
{
    return op == SpvOpImageFetch || op == SpvOpImageRead || op == SpvOpImageSparseFetch ||
           op == SpvOpImageSparseRead;
}

/* An array's layer, which the offset lacks, stays as it is. */
static void add_to_coordinate(Values *values, Inst *inst, Inst *offset)
{
    IrModule *module = values->builder.module;
    const Type *type = inst->operands[1]->type;
    Inst *lanes[4];
    for (uint32_t i = 0; i < type->components; i++)
        lanes[i] = i < offset->type->components
                       ? value_extract(values, offset, i)
                       : ir_zero(module, type_scalar(module->types, offset->type->scalar));
    const Type *padded = type_with_scalar(module->types, type, offset->type->scalar);
    offset = value_construct(values, padded, lanes, type->components);
    inst->operands[1] = value_append(values, SpvOpIAdd, type, OPERANDS(inst->operands[1], offset));
}

static void legalise_offset(Optimizer *optimizer, Inst *inst)
{
    uint32_t mask_at = 0;
    while (mask_at < inst->count && inst->operands[mask_at]->op != IR_LITERAL)
        mask_at++;
    uint32_t mask = mask_at < inst->count ? inst_literal(inst, mask_at) : 0;
    if (!(mask & SpvImageOperandsOffsetMask))
        return;
    uint32_t at = mask_at + 1 + (mask & SpvImageOperandsBiasMask ? 1 : 0) +
                  (mask & SpvImageOperandsLodMask ? 1 : 0) +
                  (mask & SpvImageOperandsGradMask ? 2 : 0);
    Inst *offset = inst_resolve(inst->operands[at]);
    if (offset->op == IR_UNDEFINED)
        offset = inst->operands[at] = ir_zero(optimizer->module, offset->type);

    mask &= ~(uint32_t)SpvImageOperandsOffsetMask;
    if (inst_is_constant(offset) || offset->op == IR_SPEC_CONSTANT) {
        mask |= SpvImageOperandsConstOffsetMask;
    } else if (addresses_texels(inst->op) &&
               legal_rules[optimizer->module->compilation->dialect].adds_load_offsets) {
        add_to_coordinate(&optimizer->values, inst, offset);
        for (inst->count--; at < inst->count; at++)
            inst->operands[at] = inst->operands[at + 1];
    } else {
        if (!is_gather(inst->op))
            optimizer_refuse(
                optimizer, inst,
                "a texture offset must be a constant; if a loop gives it, add [unroll]");
        return;
    }
    inst->operands[mask_at] = ir_literal(optimizer->module, mask);
}

/* Returns the value that takes its place, or null if it stays. */
static Inst *legalise_inst(Optimizer *optimizer, Inst *inst)
{
    switch (inst->op) {
    case IR_INDEX:
        return legalise_index(optimizer, inst);
    case IR_AT_VERTEX:
    case IR_GLSL(InterpolateAtCentroid):
    case IR_GLSL(InterpolateAtSample):
    case IR_GLSL(InterpolateAtOffset):
        return legalise_interpolant(optimizer, inst);
    case SpvOpSelect:
        legalise_select(optimizer, inst);
        return NULL;
    default:
        if (takes_image_operands(inst->op))
            legalise_offset(optimizer, inst);
        return NULL;
    }
}

void legalise(Optimizer *optimizer)
{
    Builder *builder = &optimizer->values.builder;
    Insts body = ir_take_body(optimizer->module, optimizer->function);
    values_forget(&optimizer->values, 0);
    bool has_freed = false;
    bool copies_queries = false;
    VEC_EACH (i, body) {
        Inst *inst = body.items[i];
        if (inst_is_marker(inst)) {
            VEC_EACH (j, inst->label->phis)
                check_choice(optimizer, inst->label->phis.items[j]);
            ir_move(builder, inst);
            continue;
        }
        copies_queries |= inst_copies_ray_query(inst);
        ir_locate_at(builder, inst);
        Inst *replacement = inst->flags & INST_FOREIGN ? NULL : legalise_inst(optimizer, inst);
        /* The load that an interpolant was traced to may now be unused. */
        has_freed |= replacement && inst->op != IR_INDEX;
        if (replacement)
            inst_replace(inst, replacement);
        else
            ir_append(builder, inst);
    }
    ir_discard(optimizer->module, &body);
    if (copies_queries)
        join_ray_queries(optimizer);
    if (has_freed)
        prune(optimizer);
}

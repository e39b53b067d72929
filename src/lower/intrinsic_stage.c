/* The intrinsics that belong to one stage of the raster pipeline. */
#include "lower/intrinsic.h"

static void lower_clip(const Use *use)
{
    Lowering *lowering = use->lowering;
    Inst *is_negative = lower_operator(lowering, OPERATOR_LESS, use->subject, use->values[0],
                                       use_number(use, use->subject, 0));
    const Type *type = type_with_scalar(lowering->types, use->subject, SCALAR_BOOL);
    Region *region = ir_if(use->builder, use_test(use, SpvOpAny, is_negative, type),
                           SpvSelectionControlNoneMask);
    lower_discard(lowering);
    ir_end(use->builder, region);
}

static Inst *lower_is_helper(const Use *use)
{
    if (!use_is_in(use, IN_PIXEL | IN_EXPORT))
        return ir_bool(use->lowering->module, false);
    if (use_targets(use, 6))
        return use_builtin(use, SpvBuiltInHelperInvocation, use->type);
    return use_forward(use, SpvOpIsHelperInvocationEXT);
}

/* The first operand stays a value until the optimiser has traced it to its input. */
static Inst *interpolate(Use *use)
{
    IrOp op = (IrOp)(IR_FIRST_GLSL + use->row->code);
    if (!scalar_info[use->type->scalar].is_float)
        return use->values[0]; /* It is flat. */
    if (use->row->id != INTRINSIC_EVALUATE_ATTRIBUTE_SNAPPED)
        return use_forward(use, op);
    /* The low four bits are a signed number of sixteenths of a pixel. */
    Inst *offset = use_operate_by(use, OPERATOR_SHIFT_LEFT, use->values[1], 28);
    offset = use_convert(use, use_operate_by(use, OPERATOR_SHIFT_RIGHT, offset, 28), SCALAR_FLOAT);
    return EMIT(use, op, use->type, use->values[0],
                use_operate_by(use, OPERATOR_MULTIPLY, offset, 1.0 / 16));
}

static void call_with(const Use *use, Function *function, Inst *argument)
{
    ir_call(use->builder, lower_callee(use->lowering, function), OPERANDS(argument));
}

static void use_stream(const Use *use, const EntryPoint *entry, uint32_t stream)
{
    bool appends = use->row->id == INTRINSIC_STREAM_APPEND;
    if (appends)
        call_with(use, entry->streams.items[stream].store_vertex, use->values[1]);
    if (entry->streams.count > 1)
        EMIT(use, appends ? SpvOpEmitStreamVertex : SpvOpEndStreamPrimitive, NULL,
             use_uint(use, stream));
    else
        ir_add(use->builder, appends ? SpvOpEmitVertex : SpvOpEndPrimitive, NULL, NO_OPERANDS);
}

/* A stream's value is its index, so the optimiser keeps only the branch that is meant. */
static void lower_stream_method(const Use *use, const EntryPoint *entry)
{
    if (entry->streams.count == 1 && entry->streams.items[0].vertex == use->subject->element) {
        use_stream(use, entry, 0);
        return;
    }
    VEC_EACH (i, entry->streams) {
        if (entry->streams.items[i].vertex != use->subject->element)
            continue;
        Region *region = ir_if(use->builder, use_operate_by(use, OPERATOR_EQUAL, use->values[0], i),
                               SpvSelectionControlNoneMask);
        use_stream(use, entry, i);
        ir_end(use->builder, region);
    }
}

static void store_builtin(const Use *use, SpvBuiltIn builtin, Inst *value)
{
    Global *global = link_builtin_output(use->lowering->interface, builtin, value->type);
    ir_store(use->builder, ir_global(use->lowering->module, global), value);
}

static void dispatch_mesh(const Use *use, const EntryPoint *entry)
{
    Inst *operands[] = {use->values[0], use->values[1], use->values[2], NULL};
    use_barrier(use, BARRIER_GROUP_MEMORY | BARRIER_SYNC);
    if (entry->store_payload)
        call_with(use, entry->store_payload, use->values[3]);
    if (entry->model == SpvExecutionModelTaskNV) {
        store_builtin(use, SpvBuiltInTaskCountNV,
                      use_reduce(use, OPERATOR_MULTIPLY, use_vector(use, operands, 3)));
        return;
    }
    if (entry->payload)
        operands[3] = ir_global(use->lowering->module, entry->payload);
    ir_add(use->builder, SpvOpEmitMeshTasksEXT, NULL, operands, entry->payload ? 4 : 3);
}

static StageSet stages_of(const Intrinsic *row)
{
    switch (row->id) {
    case INTRINSIC_STREAM_APPEND:
    case INTRINSIC_RESTART_STRIP:
        return 1 << STAGE_GEOMETRY;
    case INTRINSIC_DISPATCH_MESH:
        return 1 << STAGE_AMPLIFICATION;
    case INTRINSIC_SET_MESH_OUTPUT_COUNTS:
        return 1 << STAGE_MESH;
    case INTRINSIC_CLIP:
        return IN_PIXEL | IN_EXPORT;
    default:
        return IN_PIXEL;
    }
}

Inst *lower_stage_intrinsic(Use *use)
{
    if (use->row->id == INTRINSIC_IS_HELPER_LANE)
        return lower_is_helper(use);
    if (!use_is_in(use, stages_of(use->row)))
        return use_reject_stage(use, stages_of(use->row));
    const EntryPoint *entry = use->lowering->entry_point;
    switch (use->row->id) {
    case INTRINSIC_STREAM_APPEND:
    case INTRINSIC_RESTART_STRIP:
        lower_stream_method(use, entry);
        return NULL;
    case INTRINSIC_DISPATCH_MESH:
        dispatch_mesh(use, entry);
        return NULL;
    case INTRINSIC_SET_MESH_OUTPUT_COUNTS:
        if (entry->model != SpvExecutionModelMeshNV)
            return use_forward(use, SpvOpSetMeshOutputsEXT);
        store_builtin(use, SpvBuiltInPrimitiveCountNV, use->values[1]);
        return NULL;
    case INTRINSIC_CLIP:
        lower_clip(use);
        return NULL;
    case INTRINSIC_GET_ATTRIBUTE_AT_VERTEX:
        return use_forward(use, IR_AT_VERTEX);
    default:
        return use_each_row(use, interpolate);
    }
}

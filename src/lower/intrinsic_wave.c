/* Wave and quad intrinsics, as SPIR-V's non-uniform group operations on the subgroup. */
#include "lower/intrinsic.h"

#define WAVE(use, op, type, ...) EMIT(use, op, type, use_uint(use, SpvScopeSubgroup), __VA_ARGS__)

/* The table gives the opcode for signed integers. */
static IrOp opcode_for(SpvOp op, ScalarKind scalar)
{
    bool is_float = scalar_info[scalar].is_float, is_signed = scalar_info[scalar].is_signed;
    switch (op) {
    case SpvOpGroupNonUniformIAdd:
        return is_float ? SpvOpGroupNonUniformFAdd : (IrOp)op;
    case SpvOpGroupNonUniformIMul:
        return is_float ? SpvOpGroupNonUniformFMul : (IrOp)op;
    case SpvOpGroupNonUniformSMin:
        return is_float    ? SpvOpGroupNonUniformFMin
               : is_signed ? (IrOp)op
                           : SpvOpGroupNonUniformUMin;
    case SpvOpGroupNonUniformSMax:
        return is_float    ? SpvOpGroupNonUniformFMax
               : is_signed ? (IrOp)op
                           : SpvOpGroupNonUniformUMax;
    default:
        return (IrOp)op;
    }
}

/* Of the active lanes before this one that are in `partition`. */
static Inst *scan_partition(const Use *use, IrOp op, Inst *value, Inst *partition)
{
    return WAVE(use, op, value->type, use_literal(use, SpvGroupOperationPartitionedExclusiveScanNV),
                value, partition);
}

static Inst *combine_lanes(Use *use)
{
    IrOp op = opcode_for(use->row->code, use->type->scalar);
    if (use->count == 2)
        return scan_partition(use, op, use->values[0], use->values[1]);
    SpvGroupOperation operation = use->row->group == GROUP_WAVE_REDUCE
                                      ? SpvGroupOperationReduce
                                      : SpvGroupOperationExclusiveScan;
    return WAVE(use, op, use->type, use_literal(use, operation), use->values[0]);
}

static Inst *forward_to_subgroup(Use *use)
{
    Inst *operands[3] = {use_uint(use, SpvScopeSubgroup)};
    for (uint32_t i = 0; i < use->count; i++)
        operands[i + 1] = use->values[i];
    return ir_add(use->builder, use->row->code, use->type, operands, use->count + 1);
}

static Inst *all_equal(Use *use)
{
    if (use->type->kind == TYPE_SCALAR)
        return forward_to_subgroup(use);
    Inst *results[4] = {0};
    for (uint32_t i = 0; i < use->type->components; i++)
        results[i] = WAVE(use, SpvOpGroupNonUniformAllEqual, use_type(use, SCALAR_BOOL, 1),
                          use_component(use, use->values[0], i));
    return use_vector(use, results, use->type->components);
}

static Inst *count_lanes(const Use *use)
{
    Inst *ballot =
        WAVE(use, SpvOpGroupNonUniformBallot, use_type(use, SCALAR_UINT, 4), use->values[0]);
    SpvGroupOperation operation = use->row->code;
    if (use->count == 2) {
        ballot = use_operate(use, OPERATOR_BIT_AND, ballot, use->values[1]);
        operation = SpvGroupOperationExclusiveScan;
    }
    return WAVE(use, SpvOpGroupNonUniformBallotBitCount, use->type, use_literal(use, operation),
                ballot);
}

/* Two lanes' matrices match if all their rows do. */
static Inst *match_lanes(const Use *use)
{
    if (!type_has_rows(use->subject))
        return use_forward(use, use->row->code);
    Inst *lanes = NULL;
    for (uint32_t r = 0; r < use->subject->rows; r++) {
        Inst *row =
            EMIT(use, use->row->code, use->type, ir_extract(use->builder, use->values[0], r));
        lanes = lanes ? use_operate(use, OPERATOR_BIT_AND, lanes, row) : row;
    }
    return lanes;
}

static Inst *swap_in_quad(const Use *use, Inst *value, uint32_t direction)
{
    return WAVE(use, SpvOpGroupNonUniformQuadSwap, value->type, value, use_uint(use, direction));
}

static Inst *read_across_quad(Use *use)
{
    return swap_in_quad(use, use->values[0], use->row->code);
}

/* Before SPIR-V 1.5 the lane must be a constant. */
static Inst *read_quad_lane(Use *use)
{
    Inst *lane = use->values[1];
    if (inst_is_constant(lane) || use_targets(use, 5))
        return forward_to_subgroup(use);
    Inst *result = NULL;
    for (uint32_t i = 0; i < 4; i++) {
        Inst *value = WAVE(use, use->row->code, use->type, use->values[0], use_uint(use, i));
        result = result ? ir_select(use->builder, use_operate_by(use, OPERATOR_EQUAL, lane, i),
                                    value, result)
                        : value;
    }
    return result;
}

static Inst *vote_in_quad(const Use *use)
{
    if (options_allow_extension(use->lowering->compilation->options, "SPV_KHR_quad_control"))
        return use_forward(use, use->row->code);
    Operator op = use->row->id == INTRINSIC_QUAD_ANY ? OPERATOR_LOGICAL_OR : OPERATOR_LOGICAL_AND;
    Inst *result = use->values[0];
    for (uint32_t direction = 0; direction < 3; direction++)
        result = use_operate(use, op, result, swap_in_quad(use, use->values[0], direction));
    return result;
}

static Inst *lower_quad(Use *use)
{
    switch (use->row->id) {
    case INTRINSIC_QUAD_ANY:
    case INTRINSIC_QUAD_ALL:
        return vote_in_quad(use);
    case INTRINSIC_QUAD_READ_LANE_AT:
        return use_each_row(use, read_quad_lane);
    default:
        return use_each_row(use, read_across_quad);
    }
}

Inst *lower_wave(Use *use)
{
    if (use->rules->requires_wave_target && !use_targets(use, 3))
        return use_reject(use, "needs Vulkan 1.1; target it with -fspv-target-env=vulkan1.1");
    if (use->row->group == GROUP_QUAD)
        return lower_quad(use);
    if (use->row->group != GROUP_WAVE)
        return use_each_row(use, combine_lanes);
    switch (use->row->id) {
    case INTRINSIC_WAVE_GET_LANE_INDEX:
    case INTRINSIC_WAVE_GET_LANE_COUNT:
    case INTRINSIC_GET_GROUP_WAVE_INDEX:
    case INTRINSIC_GET_GROUP_WAVE_COUNT:
        return use_builtin(use, use->row->code, use->type);
    case INTRINSIC_WAVE_ACTIVE_COUNT_BITS:
    case INTRINSIC_WAVE_PREFIX_COUNT_BITS:
    case INTRINSIC_WAVE_MULTI_PREFIX_COUNT_BITS:
        return count_lanes(use);
    case INTRINSIC_WAVE_ACTIVE_ALL_EQUAL:
        return use_each_row(use, all_equal);
    case INTRINSIC_WAVE_MATCH:
        return match_lanes(use);
    default:
        return use_each_row(use, forward_to_subgroup);
    }
}

/* Ray tracing's intrinsics, for SPV_KHR_ray_tracing or its NV forerunner, and ray queries. */
#include "lower/intrinsic.h"

enum {
    IN_RAY_GENERATION = 1 << STAGE_RAY_GENERATION,
    IN_INTERSECTION = 1 << STAGE_INTERSECTION,
    IN_ANY_HIT = 1 << STAGE_ANY_HIT,
    IN_HIT = IN_ANY_HIT | 1 << STAGE_CLOSEST_HIT,
    IN_TRACING = IN_RAY_GENERATION | 1 << STAGE_CLOSEST_HIT | 1 << STAGE_MISS,
    IN_CALLABLE = 1 << STAGE_CALLABLE,
};

static StageSet stages_of(const Intrinsic *row)
{
    switch (row->id) {
    case INTRINSIC_TRACE_RAY:
        return IN_TRACING;
    case INTRINSIC_CALL_SHADER:
        return IN_TRACING | IN_CALLABLE;
    case INTRINSIC_REPORT_HIT:
        return IN_INTERSECTION;
    case INTRINSIC_IGNORE_HIT:
    case INTRINSIC_ACCEPT_HIT_AND_END_SEARCH:
        return IN_ANY_HIT;
    case INTRINSIC_HIT_KIND:
        return IN_HIT;
    case INTRINSIC_DISPATCH_RAYS_INDEX:
    case INTRINSIC_DISPATCH_RAYS_DIMENSIONS:
        return IN_TRACING | IN_CALLABLE | IN_INTERSECTION | IN_HIT;
    case INTRINSIC_WORLD_RAY_ORIGIN:
    case INTRINSIC_WORLD_RAY_DIRECTION:
    case INTRINSIC_RAY_T_MIN:
    case INTRINSIC_RAY_T_CURRENT:
    case INTRINSIC_RAY_FLAGS:
        return IN_INTERSECTION | IN_HIT | 1 << STAGE_MISS;
    default:
        return IN_INTERSECTION | IN_HIT;
    }
}

static bool targets_nv(const Use *use)
{
    return options_list_extension(use->lowering->compilation->options, "SPV_NV_ray_tracing");
}

/* SPIR-V gives a transform as four columns of three, which is HLSL's float4x3. */
static const Type *given_type(const Use *use)
{
    return type_has_rows(use->type) ? type_matrix(use->lowering->types, SCALAR_FLOAT, 4, 3)
                                    : use->type;
}

static Inst *as_asked(const Use *use, Inst *given)
{
    return given->type == use->type ? given : EMIT(use, SpvOpTranspose, use->type, given);
}

/* Replaces the RayDesc that ends `operands` with its four fields, and gives the new count. */
static uint32_t spread_ray(const Use *use, Inst **operands, uint32_t count)
{
    Inst *ray = operands[--count];
    for (uint32_t field = 0; field < 4; field++)
        operands[count++] = ir_extract(use->builder, ray, field);
    return count;
}

/* TraceRay and CallShader copy their last argument through a variable that the callee sees. */
static void call_with_data(const Use *use, SpvStorageClass storage, SpvOp khr, SpvOp nv)
{
    Lowering *lowering = use->lowering;
    Inst *operands[11] = {0};
    uint32_t count = use->count - 1;
    for (uint32_t i = 0; i < count; i++)
        operands[i] = use->values[i];
    if (use->row->id == INTRINSIC_TRACE_RAY)
        count = spread_ray(use, operands, count);

    Global *global = link_ray_data(lowering->interface, storage, use->place->type);
    Inst *data = ir_global(lowering->module, global);
    ir_store(use->builder, data, place_load(lowering, use->place));
    operands[count++] = data;
    if (targets_nv(use)) {
        const Decoration *location = decoration_find(&global->decorations, SpvDecorationLocation);
        operands[count - 1] = use_uint(use, location->literals.items[0]);
        global->is_preserved = true;
    }
    ir_add(use->builder, (IrOp)(targets_nv(use) ? nv : khr), NULL, operands, count);
    place_store(lowering, use->place, ir_load(use->builder, data));
}

static Inst *report_hit(const Use *use)
{
    Global *attributes = link_ray_data(use->lowering->interface, SpvStorageClassHitAttributeKHR,
                                       use->arguments[2]->type);
    ir_store(use->builder, ir_global(use->lowering->module, attributes), use->values[2]);
    return EMIT(use, SpvOpReportIntersectionKHR, use->type, use->values[0], use->values[1]);
}

Inst *lower_ray(Use *use)
{
    if (!use_is_in(use, stages_of(use->row) | IN_EXPORT))
        return use_reject_stage(use, stages_of(use->row));
    switch (use->row->id) {
    case INTRINSIC_TRACE_RAY:
        call_with_data(use, SpvStorageClassRayPayloadKHR, SpvOpTraceRayKHR, SpvOpTraceNV);
        return NULL;
    case INTRINSIC_CALL_SHADER:
        call_with_data(use, SpvStorageClassCallableDataKHR, SpvOpExecuteCallableKHR,
                       SpvOpExecuteCallableNV);
        return NULL;
    case INTRINSIC_REPORT_HIT:
        return report_hit(use);
    case INTRINSIC_IGNORE_HIT:
        return use_forward(use, targets_nv(use) ? SpvOpIgnoreIntersectionNV
                                                : SpvOpIgnoreIntersectionKHR);
    case INTRINSIC_ACCEPT_HIT_AND_END_SEARCH:
        return use_forward(use, targets_nv(use) ? SpvOpTerminateRayNV : SpvOpTerminateRayKHR);
    case INTRINSIC_RAY_T_CURRENT:
        return use_builtin(use, targets_nv(use) ? SpvBuiltInHitTNV : SpvBuiltInRayTmaxKHR,
                           use->type);
    default:
        return as_asked(use, use_builtin(use, use->row->code, given_type(use)));
    }
}

static void start_query(const Use *use)
{
    Inst *const *values = use->values;
    Inst *flags = use_operate_by(use, OPERATOR_BIT_OR, values[2], use->subject->length);
    Inst *operands[8] = {values[0], values[1], flags, values[3], values[4]};
    ir_add(use->builder, SpvOpRayQueryInitializeKHR, NULL, operands, spread_ray(use, operands, 5));
}

Inst *lower_ray_query(Use *use)
{
    if (use->row->id == INTRINSIC_QUERY_TRACE_RAY_INLINE) {
        start_query(use);
        return NULL;
    }
    if (use->row->id == INTRINSIC_QUERY_NON_OPAQUE)
        return use_operate(use, OPERATOR_LOGICAL_NOT, use_forward(use, use->row->code), NULL);
    if (use->row->group == GROUP_QUERY)
        return use_forward(use, use->row->code);
    Inst *intersection = use_uint(use, use->row->group == GROUP_COMMITTED);
    return as_asked(use, EMIT(use, use->row->code, given_type(use), use->values[0], intersection));
}

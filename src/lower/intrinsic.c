/* Evaluates an intrinsic's arguments, from left to right, and hands them to its group's handler. */
#include "lower/intrinsic.h"

#include "base/text.h"

static const IntrinsicLoweringRules lowering_rules[DIALECT_COUNT] = {
    [DIALECT_DXC] =
        {
            .bounds_ignore_nan = true,
            .mad_is_precise = true,
            .requires_wave_target = true,
        },
    [DIALECT_GLSLANG] = {.has_dx9_sampling = true, .implicit_level_defaults = true},
};

Use use_begin(Lowering *lowering)
{
    return (Use){.lowering = lowering,
                 .builder = &lowering->builder,
                 .rules = &lowering_rules[lowering->compilation->dialect]};
}

static void evaluate_arguments(Use *use)
{
    Lowering *lowering = use->lowering;
    const Type *object = use->row->owner == OWNER_NONE ? NULL : use->subject;
    if (use->row->owner == OWNER_RAY_QUERY)
        use->values[0] = place_pointer(lowering, lower_place(lowering, use->arguments[0]));
    else if (object)
        use->values[0] = lower_expr(lowering, use->arguments[0]);
    /* Its signature depends on the image, so it sorts its arguments out itself. */
    if (use->row->id == INTRINSIC_IMAGE_DIMENSIONS)
        return;

    const uint16_t *parameter = use->row->signature;
    for (uint32_t i = object != NULL; i < use->count; i++) {
        if (parameter_form(*parameter) != FORM_REST)
            parameter = intrinsic_parameter(parameter + 1, object);
        if (*parameter & PARAMETER_PLACE)
            use->place = lower_place(lowering, use->arguments[i]);
        else if (!(*parameter & PARAMETER_OUT))
            use->values[i] = lower_expr(lowering, use->arguments[i]);
    }
}

static Inst *dispatch(Use *use)
{
    switch ((IntrinsicGroup)use->row->group) {
    case GROUP_MATH:
        return use_each_row(use, lower_math);
    case GROUP_DERIVATIVE:
        return use_each_row(use, lower_derivative);
    case GROUP_ALGEBRA:
        return lower_algebra(use);
    case GROUP_PACKED:
        return lower_packed(use);
    case GROUP_ATOMIC:
        return lower_atomic(use);
    case GROUP_BARRIER:
        return lower_barrier(use);
    case GROUP_WAVE:
    case GROUP_WAVE_REDUCE:
    case GROUP_WAVE_SCAN:
    case GROUP_QUAD:
        return lower_wave(use);
    case GROUP_STAGE:
        return lower_stage_intrinsic(use);
    case GROUP_RAY:
        return lower_ray(use);
    case GROUP_QUERY:
    case GROUP_CANDIDATE:
    case GROUP_COMMITTED:
        return lower_ray_query(use);
    case GROUP_DX9:
    case GROUP_DX9_BIAS:
    case GROUP_DX9_LEVEL:
    case GROUP_DX9_PROJECTED:
        return lower_dx9_sample(use);
    case GROUP_SAMPLE:
        return lower_sample(use);
    case GROUP_GATHER:
        return lower_gather(use);
    case GROUP_IMAGE:
        return lower_image_method(use);
    case GROUP_BUFFER:
        return lower_buffer_method(use);
    case GROUP_BYTES_LOAD:
        return lower_bytes_load(use);
    case GROUP_BYTES_STORE:
        return lower_bytes_store(use);
    case GROUP_VULKAN:
        return lower_vulkan_intrinsic(use);
    case GROUP_NODE:
        return lower_node_intrinsic(use);
    case GROUP_UNAVAILABLE:
        break;
    }
    return use_reject(use, use->row->owner == OWNER_WRITABLE_BYTES
                               ? "has no equivalent in Vulkan; use an RWStructuredBuffer<uint64_t>"
                               : "has no equivalent in Vulkan");
}

Inst *lower_intrinsic(Lowering *lowering, const Expr *call)
{
    Use use = use_begin(lowering);
    use.row = call->call.intrinsic;
    use.arguments = call->call.arguments.items;
    use.count = call->call.arguments.count;
    use.values = ARENA_ARRAY(lowering->arena, Inst *, use.count);
    use.type = call->type;
    use.subject = use.count ? use.arguments[0]->type : NULL;
    evaluate_arguments(&use);
    lowering->builder.loc = call->loc;
    return dispatch(&use);
}

static void store_outputs(const Use *use, Inst *const *outputs)
{
    for (uint32_t i = 0; i < COUNT_OF(use->outputs) && outputs[i]; i++) {
        const Type *type = type_with_scalar(use->lowering->types, use->subject,
                                            type_without_arrays(outputs[i]->type)->scalar);
        lower_store_argument(use->lowering, use->arguments[i + 1], outputs[i], type);
    }
}

static Inst *join_rows(const Use *use, Inst *const *rows)
{
    if (!rows[0])
        return NULL;
    const Type *type = type_with_scalar(use->lowering->types, use->subject, rows[0]->type->scalar);
    return ir_construct(use->builder, type, rows, type->rows);
}

Inst *use_each_row(Use *use, UseHandler *handler)
{
    if (!use->subject || !type_has_rows(use->subject)) {
        Inst *result = handler(use);
        store_outputs(use, use->outputs);
        return result;
    }
    Inst *values[3], *results[4] = {0}, *outputs[2][4] = {{0}};
    Use row = *use;
    row.values = values;
    row.subject = use->subject->element;
    row.type = type_has_rows(use->type) ? use->type->element : use->type;
    for (uint32_t r = 0; r < use->subject->rows; r++) {
        for (uint32_t i = 0; i < use->count; i++)
            values[i] = use->values[i] && type_has_rows(use->arguments[i]->type)
                            ? ir_extract(use->builder, use->values[i], r)
                            : use->values[i];
        results[r] = handler(&row);
        outputs[0][r] = row.outputs[0];
        outputs[1][r] = row.outputs[1];
    }
    Inst *joined[] = {join_rows(use, outputs[0]), join_rows(use, outputs[1])};
    store_outputs(use, joined);
    return join_rows(use, results);
}

Inst *use_forward(const Use *use, IrOp op)
{
    const Type *type = use->type->kind == TYPE_VOID ? NULL : use->type;
    Inst *result = ir_add(use->builder, op, type, use->values, use->count);
    return type ? result : NULL;
}

void use_output(const Use *use, uint32_t argument, Inst *value)
{
    lower_store_argument(use->lowering, use->arguments[argument], value, value->type);
}

Inst *use_reject(const Use *use, const char *problem)
{
    return lower_error(use->lowering, use->type, "'%s' %s", use->row->name, problem);
}

static const char stage_words[STAGE_LIBRARY][16] = {
    [STAGE_VERTEX] = "vertex",
    [STAGE_HULL] = "hull",
    [STAGE_DOMAIN] = "domain",
    [STAGE_GEOMETRY] = "geometry",
    [STAGE_PIXEL] = "pixel",
    [STAGE_COMPUTE] = "compute",
    [STAGE_AMPLIFICATION] = "amplification",
    [STAGE_MESH] = "mesh",
    [STAGE_RAY_GENERATION] = "ray generation",
    [STAGE_INTERSECTION] = "intersection",
    [STAGE_ANY_HIT] = "any-hit",
    [STAGE_CLOSEST_HIT] = "closest-hit",
    [STAGE_MISS] = "miss",
    [STAGE_CALLABLE] = "callable",
};

bool use_is_in(const Use *use, StageSet stages)
{
    return stages >> use->lowering->stage & 1;
}

Inst *use_reject_stage(const Use *use, StageSet stages)
{
    Text list = {.arena = use->lowering->arena};
    stages &= ~(StageSet)IN_EXPORT;
    for (Stage stage = STAGE_VERTEX; stages; stage++) {
        if (!(stages >> stage & 1))
            continue;
        stages &= stages - 1;
        if (list.bytes.count)
            text_add(&list, stages ? ", " : " and ");
        text_add(&list, stage_words[stage]);
    }
    return lower_error(use->lowering, use->type, "'%s' can be used only in %s shaders",
                       use->row->name, text_string(&list));
}

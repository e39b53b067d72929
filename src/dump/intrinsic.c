/* Intrinsics in glslang's notation. Most are one node with GLSL's name. Some are spelled as the
 * operations that they stand for, and those that glslang lacks keep their HLSL names. */
#include "dump/describe.h"

static const Spelling labels[] = {
    {INTRINSIC_ABS, "Absolute value"},
    {INTRINSIC_ACOS, "arc cosine"},
    {INTRINSIC_ASIN, "arc sine"},
    {INTRINSIC_ATAN, "arc tangent"},
    {INTRINSIC_ATAN2, "arc tangent"},
    {INTRINSIC_CEIL, "Ceiling"},
    {INTRINSIC_COS, "cosine"},
    {INTRINSIC_COSH, "hyp. cosine"},
    {INTRINSIC_FLOOR, "Floor"},
    {INTRINSIC_FRAC, "Fraction"},
    {INTRINSIC_ROUND, "roundEven"},
    {INTRINSIC_RSQRT, "inverse sqrt"},
    {INTRINSIC_SIN, "sine"},
    {INTRINSIC_SINH, "hyp. sine"},
    {INTRINSIC_TAN, "tangent"},
    {INTRINSIC_TANH, "hyp. tangent"},
    {INTRINSIC_LERP, "mix"},
    {INTRINSIC_SIGN, "Sign"},
    {INTRINSIC_MAD, "fma"},
    {INTRINSIC_FMOD, "mod"},
    {INTRINSIC_COUNTBITS, "bitCount"},
    {INTRINSIC_REVERSEBITS, "bitFieldReverse"},
    {INTRINSIC_FIRSTBITHIGH, "findMSB"},
    {INTRINSIC_FIRSTBITLOW, "findLSB"},
    {INTRINSIC_ASFLOAT, "intBitsToFloat"},
    {INTRINSIC_ASINT, "floatBitsToInt"},
    {INTRINSIC_ASUINT, "floatBitsToUint"},
    {INTRINSIC_DDX, "dPdx"},
    {INTRINSIC_DDX_COARSE, "dPdxCoarse"},
    {INTRINSIC_DDX_FINE, "dPdxFine"},
    {INTRINSIC_DDY, "dPdy"},
    {INTRINSIC_DDY_COARSE, "dPdyCoarse"},
    {INTRINSIC_DDY_FINE, "dPdyFine"},
    {INTRINSIC_DOT, "dot-product"},
    {INTRINSIC_CROSS, "cross-product"},
    {INTRINSIC_FACEFORWARD, "face-forward"},
    {INTRINSIC_GROUP_MEMORY_BARRIER, "WorkgroupMemoryBarrier"},
    {INTRINSIC_GROUP_MEMORY_BARRIER_WITH_GROUP_SYNC, "WorkgroupMemoryBarrierWithGroupSync"},
    {INTRINSIC_ALL_MEMORY_BARRIER, "MemoryBarrier"},
    {INTRINSIC_PATCH_BARRIER, "Barrier"},
    {INTRINSIC_WAVE_IS_FIRST_LANE, "subgroupElect"},
    {INTRINSIC_WAVE_ACTIVE_ANY_TRUE, "subgroupAny"},
    {INTRINSIC_WAVE_ACTIVE_ALL_TRUE, "subgroupAll"},
    {INTRINSIC_WAVE_ACTIVE_BALLOT, "subgroupBallot"},
    {INTRINSIC_WAVE_ACTIVE_COUNT_BITS, "subgroupBallotBitCount"},
    {INTRINSIC_WAVE_PREFIX_COUNT_BITS, "subgroupBallotExclusiveBitCount"},
    {INTRINSIC_WAVE_ACTIVE_ALL_EQUAL, "subgroupAllEqual"},
    {INTRINSIC_WAVE_ACTIVE_ALL_EQUAL_BOOL, "subgroupAllEqual"},
    {INTRINSIC_WAVE_READ_LANE_AT, "subgroupShuffle"},
    {INTRINSIC_WAVE_READ_LANE_FIRST, "subgroupBroadcastFirst"},
    {INTRINSIC_WAVE_ACTIVE_SUM, "subgroupAdd"},
    {INTRINSIC_WAVE_ACTIVE_PRODUCT, "subgroupMul"},
    {INTRINSIC_WAVE_ACTIVE_MIN, "subgroupMin"},
    {INTRINSIC_WAVE_ACTIVE_MAX, "subgroupMax"},
    {INTRINSIC_WAVE_ACTIVE_BIT_AND, "subgroupAnd"},
    {INTRINSIC_WAVE_ACTIVE_BIT_OR, "subgroupOr"},
    {INTRINSIC_WAVE_ACTIVE_BIT_XOR, "subgroupXor"},
    {INTRINSIC_WAVE_PREFIX_SUM, "subgroupExclusiveAdd"},
    {INTRINSIC_WAVE_PREFIX_PRODUCT, "subgroupExclusiveMul"},
    {INTRINSIC_QUAD_READ_ACROSS_X, "subgroupQuadSwapHorizontal"},
    {INTRINSIC_QUAD_READ_ACROSS_Y, "subgroupQuadSwapVertical"},
    {INTRINSIC_QUAD_READ_ACROSS_DIAGONAL, "subgroupQuadSwapDiagonal"},
    {INTRINSIC_QUAD_READ_LANE_AT, "subgroupQuadBroadcast"},
    {INTRINSIC_EVALUATE_ATTRIBUTE_CENTROID, "interpolateAtCentroid"},
    {INTRINSIC_EVALUATE_ATTRIBUTE_AT_SAMPLE, "interpolateAtSample"},
    {INTRINSIC_PRINTF, "Debug printf"},
};

static Node *combine(Dumper *dumper, Operator op, Node *left, Node *right)
{
    const Type *type = left->type->components >= right->type->components ? left->type : right->type;
    if (operator_compares(op))
        type = type_with_scalar(dumper->types, type, SCALAR_BOOL);
    return describe_operator(dumper, op, type, left, right);
}

static Node *number_like(Dumper *dumper, const Node *model, double number)
{
    return node_number(dumper, type_scalar(dumper->types, model->type->scalar), number);
}

/* glslang's matrices are the transposes of HLSL's, so the operands change places. */
static Node *describe_product(Dumper *dumper, const Type *type, Node *left, Node *right)
{
    TypeKind first = left->type->kind, second = right->type->kind;
    if (first == TYPE_SCALAR || second == TYPE_SCALAR)
        return describe_operator(dumper, OPERATOR_MULTIPLY, type, left, right);
    if (first == TYPE_VECTOR && second == TYPE_VECTOR)
        return node_new(dumper, "dot-product", type, CHILDREN(left, right));
    const char *label = first == TYPE_VECTOR ? "matrix-times-vector" : "vector-times-matrix";
    return node_new(dumper, first == second ? "matrix-multiply" : label, type,
                    CHILDREN(right, left));
}

static Node *describe_clip(Dumper *dumper, Node *value)
{
    Node *test = combine(dumper, OPERATOR_LESS, value, node_number(dumper, value->type, 0));
    if (value->type->kind != TYPE_SCALAR)
        test = node_new(dumper, "any", type_scalar(dumper->types, SCALAR_BOOL), CHILDREN(test));
    return node_if(dumper, test, node_label(dumper, "Branch: Kill"));
}

static Node *describe_sincos(Dumper *dumper, Node *const *arguments)
{
    Node *angle = arguments[0];
    Node *sine = node_new(dumper, "sine", angle->type, CHILDREN(angle));
    Node *cosine = node_new(dumper, "cosine", angle->type, CHILDREN(angle));
    return node_sequence(dumper, CHILDREN(node_move(dumper, arguments[1], sine),
                                          node_move(dumper, arguments[2], cosine)));
}

static Node *describe_distance_vector(Dumper *dumper, const Type *type, Node *first, Node *second)
{
    Node *product = combine(dumper, OPERATOR_MULTIPLY, node_component(dumper, first, 1),
                            node_component(dumper, second, 1));
    return node_construct(dumper, type,
                          CHILDREN(number_like(dumper, first, 1), product,
                                   node_component(dumper, first, 2),
                                   node_component(dumper, second, 3)));
}

static Node *describe_wave_builtin(Dumper *dumper, const Expr *call)
{
    const char *builtin = builtin_name(call->call.intrinsic->code);
    Node *node = node_temporary(dumper, arena_format(dumper->arena, "@gl_%s", builtin), call->type);
    node->qualification =
        qualification_new(dumper, (Qualification){.storage = " in", .builtin = builtin});
    return node;
}

static const OutputStream *find_stream(const Interface *interface, const Type *vertex)
{
    VEC_EACH (i, interface->entry_points) {
        const EntryPoint *entry_point = interface->entry_points.items[i];
        VEC_EACH (j, entry_point->streams) {
            if (entry_point->streams.items[j].vertex == vertex)
                return &entry_point->streams.items[j];
        }
    }
    return NULL;
}

/* The copies to the stream's outputs are spelled out at each `Append`. */
static Node *describe_append(Dumper *dumper, Node *vertex)
{
    Node *copies = NULL;
    const OutputStream *stream = find_stream(dumper->interface, vertex->type);
    if (stream) {
        dumper->inlined_parameter = stream->store_vertex->parameters.items[0];
        dumper->inlined_argument = vertex;
        dumper->is_generated = true;
        copies = describe_statements(dumper, stream->store_vertex->body->body);
        dumper->is_generated = false;
    }
    if (copies && copies->children.count == 1 && copies->children.items[0]->hides_type)
        copies = copies->children.items[0];
    if (copies)
        copies->line = dumper->line;
    Node *emit = node_new(dumper, "EmitVertex", dumper->types->void_type, NO_CHILDREN);
    return node_sequence(dumper, CHILDREN(copies ? copies : vertex, emit));
}

static Node *describe_unary_expansion(Dumper *dumper, const Expr *call, Node *value)
{
    const Type *type = call->type;
    switch (call->call.intrinsic->id) {
    case INTRINSIC_SATURATE:
        return node_new(
            dumper, "clamp", type,
            CHILDREN(value, number_like(dumper, value, 0), number_like(dumper, value, 1)));
    case INTRINSIC_RCP:
        return combine(dumper, OPERATOR_DIVIDE, number_like(dumper, value, 1), value);
    case INTRINSIC_LOG10:
        return combine(dumper, OPERATOR_MULTIPLY, node_new(dumper, "log2", type, CHILDREN(value)),
                       number_like(dumper, value, 0.30102999566398120));
    case INTRINSIC_CLIP:
        return describe_clip(dumper, value);
    case INTRINSIC_RESTART_STRIP:
        return node_new(dumper, "EndPrimitive", type, NO_CHILDREN);
    default:
        return NULL;
    }
}

/* Null if the intrinsic is one node. */
static Node *describe_expansion(Dumper *dumper, const Expr *call, const Nodes *arguments)
{
    Node *const *items = arguments->items;
    switch (call->call.intrinsic->id) {
    case INTRINSIC_MUL:
        return describe_product(dumper, call->type, items[0], items[1]);
    case INTRINSIC_SINCOS:
        return describe_sincos(dumper, items);
    case INTRINSIC_DST:
        return describe_distance_vector(dumper, call->type, items[0], items[1]);
    case INTRINSIC_STREAM_APPEND:
        return describe_append(dumper, items[1]);
    case INTRINSIC_WAVE_GET_LANE_INDEX:
    case INTRINSIC_WAVE_GET_LANE_COUNT:
        return describe_wave_builtin(dumper, call);
    default:
        return arguments->count == 1 ? describe_unary_expansion(dumper, call, items[0]) : NULL;
    }
}

/* Gives the operands the forms that the GLSL function takes. */
static void adapt_operands(Dumper *dumper, IntrinsicId id, Node **operands)
{
    Types *types = dumper->types;
    if (id == INTRINSIC_ALL || id == INTRINSIC_ANY)
        operands[0] = node_convert(dumper, operands[0],
                                   type_with_scalar(types, operands[0]->type, SCALAR_BOOL));
    else if (id == INTRINSIC_LERP)
        operands[2] = without_splat(dumper, operands[2]);
    else if (id == INTRINSIC_WAVE_ACTIVE_COUNT_BITS || id == INTRINSIC_WAVE_PREFIX_COUNT_BITS)
        operands[0] = node_new(dumper, "subgroupBallot", type_vector(types, SCALAR_UINT, 4),
                               CHILDREN(operands[0]));
}

static Node *describe_resource_call(Dumper *dumper, const Expr *call)
{
    const ExprList *arguments = &call->call.arguments;
    if (call->call.intrinsic->group == GROUP_ATOMIC)
        return describe_atomic(dumper, call);
    if (!arguments->count)
        return NULL;
    const Type *object = arguments->items[0]->type;
    if (type_is_object_of(object, CLASS_IMAGE))
        return describe_image_call(dumper, call);
    return type_is_buffer(object) ? describe_buffer_call(dumper, call) : NULL;
}

Node *describe_intrinsic(Dumper *dumper, const Expr *call)
{
    const Intrinsic *intrinsic = call->call.intrinsic;
    Node *node = describe_resource_call(dumper, call);
    if (node)
        return node;

    const char *label = SPELLING_FIND(labels, intrinsic->id);
    node = node_new(dumper, label ? label : intrinsic->name, call->type, NO_CHILDREN);
    for (uint32_t i = 0; i < call->call.arguments.count; i++)
        node_add(dumper, node, describe_expr(dumper, call->call.arguments.items[i]));
    VEC_EACH (i, node->children)
        fit_to_parameter(dumper, node->children.items[i]);
    Node *expansion = describe_expansion(dumper, call, &node->children);
    if (expansion)
        return expansion;
    adapt_operands(dumper, intrinsic->id, node->children.items);
    return node;
}

/* The methods of a work graph's records and outputs. An output, or an element of an array of them,
 * is the first operand where SPIR-V has its type and its index. */
#include "lower/intrinsic.h"

static Inst *allocate(const Use *use)
{
    Type records = {.kind = TYPE_OBJECT, .object = OBJECT_THREAD_OUTPUT_RECORDS};
    const Type *type =
        use->type->kind == TYPE_VOID ? type_intern(use->lowering->types, records) : use->type;
    return EMIT(use, SpvOpAllocateNodePayloadsAMDX, type, use->values[0],
                use_uint(use, use->row->code), use->values[1]);
}

Inst *lower_node_intrinsic(Use *use)
{
    switch (use->row->id) {
    case INTRINSIC_REMAINING_RECURSION_LEVELS:
        return use_builtin(use, SpvBuiltInRemainingRecursionLevelsAMDX, use->type);
    case INTRINSIC_THREAD_OUTPUT_RECORDS:
    case INTRINSIC_GROUP_OUTPUT_RECORDS:
        return allocate(use);
    case INTRINSIC_THREAD_INCREMENT_OUTPUT_COUNT:
    case INTRINSIC_GROUP_INCREMENT_OUTPUT_COUNT:
        EMIT(use, SpvOpEnqueueNodePayloadsAMDX, NULL, allocate(use));
        return NULL;
    default:
        return use_forward(use, use->row->code);
    }
}

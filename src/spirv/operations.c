/* Writes the operations that are SPIR-V's own, or its extended sets', and notes what they need. */
#include "spirv/places.h"

static bool has_only_ids(const Inst *inst)
{
    for (uint32_t i = inst->op == SpvOpExtInst ? 2 : 0; i < inst->count; i++)
        if (inst->operands[i]->op == IR_LITERAL || inst->operands[i]->op == IR_LITERAL_STRING)
            return false;
    return true;
}

static Id write_foreign(Emitter *emitter, const Inst *inst)
{
    const GrammarEntry *entry = grammar_find(KIND_OP, inst->op);
    emitter->has_inline_spirv |= !entry || !has_only_ids(inst);
    const Type *type = inst->type ? inst->type : emitter->types->void_type;
    bool has_result =
        entry ? grammar_lists[entry->operands] == KIND_ID_RESULT_TYPE : type->kind != TYPE_VOID;
    uint32_t base = emitter->operands.count;
    spirv_push_operands(emitter, inst, 0);
    if (inst->op >= SpvOpConstantTrue && inst->op <= SpvOpSpecConstantOp)
        return spirv_define_pushed(emitter, SECTION_DECLARATIONS, inst->op,
                                   spirv_type(emitter, type), base);
    return spirv_finish(emitter, inst->op, has_result ? type : NULL, base);
}

static Id write_glsl(Emitter *emitter, const Inst *inst)
{
    if (!emitter->glsl_set)
        emitter->glsl_set = spirv_declare_text(emitter, SpvOpExtInstImport, "GLSL.std.450");
    uint32_t number = (uint32_t)inst->op - IR_FIRST_GLSL;
    if (number >= GLSLstd450InterpolateAtCentroid && number <= GLSLstd450InterpolateAtOffset)
        spirv_need_capability(emitter, SpvCapabilityInterpolationFunction);
    uint32_t base = emitter->operands.count;
    spirv_push(emitter, emitter->glsl_set);
    spirv_push(emitter, number);
    spirv_push_operands(emitter, inst, 0);
    return spirv_finish(emitter, SpvOpExtInst, inst->type, base);
}

static bool takes_derivatives(IrOp op)
{
    switch (op) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageQueryLod:
        return true;
    default:
        return op >= SpvOpDPdx && op <= SpvOpFwidthCoarse;
    }
}

static bool is_quad_operation(IrOp op)
{
    return op == SpvOpGroupNonUniformQuadBroadcast || op == SpvOpGroupNonUniformQuadSwap ||
           op == SpvOpGroupNonUniformQuadAllKHR || op == SpvOpGroupNonUniformQuadAnyKHR;
}

static void note_features(Features *features, const Inst *inst)
{
    if (!features->derivative && takes_derivatives(inst->op))
        features->derivative = inst;
    if (inst->op == SpvOpSetMeshOutputsEXT && inst->count == 2)
        features->mesh_counts = inst;
    features->has_quad_operations |= is_quad_operation(inst->op);
}

Id spirv_write_operation(Emitter *emitter, Inst *inst)
{
    IrOp op = inst->op;
    if (op >= IR_FIRST_GLSL && op < IR_LITERAL)
        return write_glsl(emitter, inst);
    if (op >= IR_LITERAL)
        report_fatal(emitter->compilation, inst->loc,
                     "internal error: IR operation %#x reached the emitter", op);
    spirv_need_instruction(emitter, inst);
    note_features(&emitter->usage->features, inst);
    if (inst->flags & INST_FOREIGN)
        return write_foreign(emitter, inst);
    if (spirv_is_image_op(op))
        return spirv_write_image_op(emitter, inst);
    if (op_is_atomic(op) || op == SpvOpControlBarrier || op == SpvOpMemoryBarrier)
        return spirv_write_synchronization(emitter, inst);
    if (op == SpvOpAllocateNodePayloadsAMDX || op == SpvOpIsNodePayloadValidAMDX)
        return spirv_write_node_output_op(emitter, inst);
    return spirv_write_as_is(emitter, inst);
}

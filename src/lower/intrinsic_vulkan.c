/* The intrinsics that reach straight into SPIR-V: device addresses, execution modes, debugging aids
 * and inline instructions. */
#include "link/layout.h"
#include "lower/intrinsic.h"

enum { DEFAULT_RAW_ALIGNMENT = 4 };

static const Type *address_type(const Use *use, const Type *pointee, Majorness majorness)
{
    return type_pointer(use->lowering->types, pointee, SpvStorageClassPhysicalStorageBuffer,
                        layout_for_storage(use->lowering->compilation), majorness);
}

static Inst *access_raw_buffer(const Use *use, bool is_store)
{
    uint32_t last = is_store ? 2 : 1;
    uint64_t alignment = last < use->count ? use->values[last]->value.u : DEFAULT_RAW_ALIGNMENT;
    if (!alignment || alignment & (alignment - 1))
        return use_reject(use, "needs an alignment that is a power of two");
    const Type *type = is_store ? use->arguments[1]->type : use->type;
    Majorness majorness = use->lowering->compilation->options->row_major ? MAJOR_ROW : MAJOR_COLUMN;
    Inst *pointer =
        EMIT(use, SpvOpConvertUToPtr, address_type(use, type, majorness), use->values[0]);
    Inst *aligned = use_literal(use, SpvMemoryAccessAlignedMask);
    Inst *bytes = use_literal(use, (uint32_t)alignment);
    if (!is_store)
        return EMIT(use, SpvOpLoad, type, pointer, aligned, bytes);
    EMIT(use, SpvOpStore, NULL, pointer, use->values[1], aligned, bytes);
    return NULL;
}

/* In place of any of its kind. */
static void set_mode(const Use *use, EntryPoint *entry, ExecutionMode mode)
{
    VEC_EACH (i, entry->modes) {
        if (entry->modes.items[i].mode == mode.mode) {
            entry->modes.items[i] = mode;
            return;
        }
    }
    VEC_PUSH(use->lowering->arena, entry->modes, mode);
}

static void add_execution_mode(const Use *use)
{
    ExecutionMode mode = {.mode = (SpvExecutionMode)use->values[0]->value.u};
    if (use->row->id == INTRINSIC_EXECUTION_MODE_ID)
        mode.ids = (ExprList){(Expr **)use->arguments + 1, use->count - 1};
    else
        for (uint32_t i = 1; i < use->count; i++)
            VEC_PUSH(use->lowering->arena, mode.literals, (uint32_t)use->values[i]->value.u);
    const Interface *interface = use->lowering->interface;
    VEC_EACH (i, interface->entry_points)
        if (interface->entry_points.items[i] == use->lowering->entry_point)
            set_mode(use, interface->entry_points.items[i], mode);
}

/* Starts the operands of an SpvOpExtInst. */
static void name_instruction(const Use *use, Insts *operands, const char *set, uint32_t number)
{
    Lowering *lowering = use->lowering;
    VEC_PUSH(lowering->arena, *operands, ir_text(lowering->module, IR_INSTRUCTION_SET, set));
    VEC_PUSH(lowering->arena, *operands, use_literal(use, number));
}

static Inst *add_foreign(const Use *use, IrOp op, const Type *type, const Insts *operands)
{
    Inst *inst = ir_new(use->builder, op, type, operands->items, operands->count);
    inst->flags |= INST_FOREIGN;
    VEC_PUSH(use->lowering->arena, use->builder->function->body, inst);
    return inst;
}

/* The only instruction of a non-semantic set. */
static void call_debugger(const Use *use, const char *set)
{
    Insts operands = {0};
    name_instruction(use, &operands, set, 1);
    for (uint32_t i = 0; i < use->count; i++)
        VEC_PUSH(use->lowering->arena, operands, use->values[i]);
    add_foreign(use, SpvOpExtInst, use->type, &operands);
}

Inst *lower_vulkan_intrinsic(Use *use)
{
    switch (use->row->id) {
    case INTRINSIC_NON_UNIFORM_RESOURCE_INDEX:
        return use_forward(use, IR_NON_UNIFORM);
    case INTRINSIC_CHECK_ACCESS_FULLY_MAPPED:
        return use_forward(use, SpvOpImageSparseTexelsResident);
    case INTRINSIC_READ_CLOCK:
        return use_forward(use, SpvOpReadClockKHR);
    case INTRINSIC_RAW_BUFFER_LOAD:
        return access_raw_buffer(use, false);
    case INTRINSIC_RAW_BUFFER_STORE:
        return access_raw_buffer(use, true);
    case INTRINSIC_POINTER_GET:
        return EMIT(use, SpvOpCopyObject,
                    address_type(use, use->subject->element, use->subject->majorness),
                    use->values[0]);
    case INTRINSIC_STATIC_POINTER_CAST:
    case INTRINSIC_REINTERPRET_POINTER_CAST:
        return use_forward(use, use->type->element == use->subject->element ? SpvOpCopyObject
                                                                            : SpvOpBitcast);
    case INTRINSIC_EXECUTION_MODE:
    case INTRINSIC_EXECUTION_MODE_ID:
        add_execution_mode(use);
        return NULL;
    case INTRINSIC_PRINTF:
        call_debugger(use, "NonSemantic.DebugPrintf");
        return NULL;
    case INTRINSIC_DEBUG_BREAK:
        call_debugger(use, "NonSemantic.DebugBreak");
        return NULL;
    default: /* source_mark */
        return NULL;
    }
}

static void require_features(Lowering *lowering, const Attribute *list)
{
    Interface *interface = lowering->interface;
    for (; list; list = list->next) {
        if (list->kind == ATTRIBUTE_EXT_CAPABILITY)
            VEC_PUSH(lowering->arena, interface->capabilities,
                     (uint32_t)attribute_integer(list, 0));
        else if (list->kind == ATTRIBUTE_EXT_EXTENSION)
            VEC_PUSH(lowering->arena, interface->extensions, attribute_string(list, 0));
    }
}

static void add_literal(const Use *use, Insts *operands, const Expr *argument)
{
    Lowering *lowering = use->lowering;
    if (argument->kind == EXPR_STRING) {
        VEC_PUSH(lowering->arena, *operands,
                 ir_text(lowering->module, IR_LITERAL_STRING, argument->string));
    } else if (argument->kind == EXPR_CONSTANT && argument->type->components == 1) {
        uint64_t bits = scalar_to_bits(argument->scalars[0], argument->type->scalar);
        for (uint32_t done = 0; done < scalar_info[argument->type->scalar].bits; done += 32)
            VEC_PUSH(lowering->arena, *operands, use_literal(use, (uint32_t)(bits >> done)));
    } else {
        lower_error(lowering, argument->type, "a vk::ext_literal argument must be a constant");
    }
}

static void add_operand(const Use *use, Insts *operands, const Variable *parameter,
                        const Expr *argument)
{
    Lowering *lowering = use->lowering;
    if (attribute_find(parameter->attributes, ATTRIBUTE_EXT_LITERAL)) {
        add_literal(use, operands, argument);
        return;
    }
    Inst *operand;
    if (!attribute_find(parameter->attributes, ATTRIBUTE_EXT_REFERENCE))
        operand = lower_expr(lowering, argument);
    else if (argument->flags & EXPR_IS_LVALUE)
        operand = place_pointer(lowering, lower_place(lowering, argument));
    else
        operand =
            lower_error(lowering, argument->type, "a vk::ext_reference argument must be an lvalue");
    VEC_PUSH(lowering->arena, *operands, operand);
}

Inst *lower_spirv_call(Lowering *lowering, const Expr *call)
{
    Use use = use_begin(lowering);
    const Function *function = call->call.function;
    const Attribute *instruction = attribute_find(function->attributes, ATTRIBUTE_EXT_INSTRUCTION);
    uint32_t number = (uint32_t)attribute_integer(instruction, 0);
    const char *set = instruction->arguments.count > 1 ? attribute_string(instruction, 1) : "";
    if (!*set && number >= IR_FIRST_GLSL)
        return lower_error(lowering, call->type, "%u is not a SPIR-V opcode", number);
    require_features(lowering, function->attributes);

    Insts operands = {0};
    if (*set)
        name_instruction(&use, &operands, set, number);
    for (uint32_t i = 0; i < call->call.arguments.count; i++)
        add_operand(&use, &operands, function->parameters.items[i], call->call.arguments.items[i]);
    lowering->builder.loc = call->loc;
    bool is_void = call->type->kind == TYPE_VOID;
    Inst *result = add_foreign(&use, *set ? SpvOpExtInst : (IrOp)number,
                               is_void && !*set ? NULL : call->type, &operands);
    return is_void ? NULL : result;
}

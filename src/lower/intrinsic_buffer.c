/* The methods of structured and byte-address buffers. A byte-address buffer is an array of words,
 * in which a value lies with its scalars packed as in C. */
#include "link/layout.h"
#include "lower/intrinsic.h"

static Inst *buffer_data(const Use *use)
{
    return lower_buffer_data(use->lowering, use->subject, use->values[0]);
}

static Inst *element_pointer(const Use *use, Inst *index)
{
    return ir_access(use->builder, buffer_data(use), index);
}

static Inst *buffer_length(const Use *use)
{
    return EMIT(use, IR_BUFFER_LENGTH, use_type(use, SCALAR_UINT, 1), use->values[0]);
}

/* The index of the element that the step adds or removes. */
static Inst *step_counter(const Use *use, int step)
{
    const Type *data = buffer_data(use)->type;
    const Type *type = use->lowering->interface->counter_type;
    Inst *counter =
        EMIT(use, IR_BUFFER_COUNTER,
             type_pointer(use->lowering->types, type, data->length, data->layout, MAJOR_COLUMN),
             use->values[0]);
    Inst *amount = use_convert(use, ir_int(use->lowering->module, step), type->scalar);
    Inst *index = atomic_apply(use, SpvOpAtomicIAdd, counter, amount);
    if (step < 0)
        index = use_operate(use, OPERATOR_ADD, index, amount);
    return use_bitcast(use, index, SCALAR_UINT);
}

static uint32_t element_stride(const Use *use)
{
    const Type *data = buffer_data(use)->type;
    return layout_of(use->lowering->interface->tree, data->element, data->layout, data->majorness)
        .array_stride;
}

static Inst *reject_status(const Use *use)
{
    return use_reject(use, "cannot give a status: Vulkan reports residency only for images");
}

Inst *lower_buffer_method(Use *use)
{
    switch (use->row->id) {
    case INTRINSIC_STRUCTURED_LOAD:
        return use->count > 2 ? reject_status(use)
                              : ir_load(use->builder, element_pointer(use, use->values[1]));
    case INTRINSIC_INCREMENT_COUNTER:
        return step_counter(use, 1);
    case INTRINSIC_DECREMENT_COUNTER:
        return step_counter(use, -1);
    case INTRINSIC_BUFFER_CONSUME:
        return ir_load(use->builder, element_pointer(use, step_counter(use, -1)));
    case INTRINSIC_BUFFER_APPEND:
        ir_store(use->builder, element_pointer(use, step_counter(use, 1)), use->values[1]);
        return NULL;
    case INTRINSIC_STRUCTURED_DIMENSIONS:
        use_output(use, 1, buffer_length(use));
        use_output(use, 2, use_uint(use, element_stride(use)));
        return NULL;
    default:
        use_output(use, 1, use_operate_by(use, OPERATOR_MULTIPLY, buffer_length(use), 4));
        return NULL;
    }
}

static Inst *word_index(const Use *use, Inst *offset)
{
    return use_operate_by(use, OPERATOR_SHIFT_RIGHT, offset, 2);
}

Inst *bytes_word_pointer(const Use *use, Inst *offset)
{
    return element_pointer(use, word_index(use, offset));
}

/* A scalar of a value, and how many bytes into the value it lies. */
typedef struct {
    ScalarKind scalar;
    uint32_t offset;
    bool owns_word; /* The value is aligned to words, and so shares none with its neighbours. */
} Leaf;

typedef VEC(Leaf) Leaves;

/* In the order of `lower_flatten`. One option orders all matrices, whatever their declarations. */
static void list_leaves(const Use *use, Leaves *leaves, const Type *type, uint32_t offset)
{
    Lowering *lowering = use->lowering;
    if (type_has_scalars(type)) {
        bool by_rows = lowering->compilation->options->legacy_buffer_matrix_order;
        uint32_t size = scalar_info[type->scalar].bits / 8U;
        for (uint32_t i = 0; i < type->components; i++) {
            uint32_t position = by_rows ? i : i % type->columns * type->rows + i / type->columns;
            VEC_PUSH(lowering->arena, *leaves,
                     (Leaf){.scalar = type->scalar, .offset = offset + position * size});
        }
        return;
    }
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT) {
        VEC_PUSH(lowering->arena, *leaves, (Leaf){.scalar = SCALAR_KIND_COUNT});
        return;
    }
    nesting_enter(lowering->compilation, use->builder->loc);
    TypeLayout layout = layout_of(lowering->interface->tree, type, LAYOUT_SCALAR, MAJOR_ROW);
    for (uint32_t i = 0; i < type_part_count(type); i++)
        list_leaves(use, leaves, type_part(type, i),
                    offset +
                        (type->kind == TYPE_ARRAY ? i * layout.array_stride : layout.offsets[i]));
    nesting_leave(lowering->compilation);
}

enum { MAX_RAW_SCALARS = 1 << 16 };

/* False after an error. */
static bool find_leaves(const Use *use, const Type *type, Leaves *leaves)
{
    if (type->components > MAX_RAW_SCALARS) {
        use_reject(use, "needs a type of at most 65536 scalars");
        return false;
    }
    list_leaves(use, leaves, type, 0);
    Tree *tree = use->lowering->interface->tree;
    bool is_aligned = layout_of(tree, type, LAYOUT_SCALAR, MAJOR_ROW).alignment >= 4;
    VEC_EACH (i, *leaves) {
        leaves->items[i].owns_word = is_aligned;
        if (leaves->items[i].scalar == SCALAR_KIND_COUNT) {
            use_reject(use, "needs a type that is made of numbers");
            return false;
        }
    }
    return true;
}

static Inst *advance(const Use *use, Inst *base, uint32_t amount)
{
    return amount ? use_operate_by(use, OPERATOR_ADD, base, amount) : base;
}

/* Word `word` of a leaf of 32 bits or more. */
static Inst *leaf_word(const Use *use, Leaf leaf, uint32_t word)
{
    Inst *first = word_index(use, use->values[1]);
    return element_pointer(use, advance(use, first, leaf.offset / 4 + word));
}

/* The word that holds a 16-bit scalar, and how many bits into it that lies. */
typedef struct {
    Inst *pointer, *shift;
} Half;

static Half find_half(const Use *use, Leaf leaf)
{
    if (leaf.owns_word)
        return (Half){leaf_word(use, leaf, 0), use_uint(use, leaf.offset % 4 * 8)};
    Inst *offset = advance(use, use->values[1], leaf.offset);
    Inst *pointer = bytes_word_pointer(use, offset);
    return (Half){pointer, use_operate_by(use, OPERATOR_SHIFT_LEFT,
                                          use_operate_by(use, OPERATOR_BIT_AND, offset, 3), 3)};
}

static Inst *load_leaf(const Use *use, Leaf leaf)
{
    uint32_t bits = scalar_info[leaf.scalar].bits;
    if (bits == 16) {
        Half half = find_half(use, leaf);
        Inst *word =
            use_operate(use, OPERATOR_SHIFT_RIGHT, ir_load(use->builder, half.pointer), half.shift);
        return use_bitcast(use, use_convert(use, word, SCALAR_UINT16), leaf.scalar);
    }
    Inst *low = ir_load(use->builder, leaf_word(use, leaf, 0));
    if (leaf.scalar == SCALAR_BOOL)
        return use_convert(use, low, SCALAR_BOOL);
    if (bits == 32)
        return use_bitcast(use, low, leaf.scalar);
    Inst *high = ir_load(use->builder, leaf_word(use, leaf, 1));
    return EMIT(use, SpvOpBitcast, use_type(use, leaf.scalar, 1),
                use_vector(use, OPERANDS(low, high)));
}

/* Flips the bits that differ. If another thread may be writing the word's other half, that is done
 * atomically. */
static void store_half(const Use *use, Leaf leaf, Inst *value)
{
    Half half = find_half(use, leaf);
    Inst *word = ir_load(use->builder, half.pointer);
    Inst *bits = use_convert(use, use_bitcast(use, value, SCALAR_UINT16), SCALAR_UINT);
    bits = use_operate(use, OPERATOR_SHIFT_LEFT, bits, half.shift);
    Inst *mask = use_operate(use, OPERATOR_SHIFT_LEFT, use_uint(use, 0xFFFF), half.shift);
    Inst *changes =
        use_operate(use, OPERATOR_BIT_XOR, bits, use_operate(use, OPERATOR_BIT_AND, word, mask));
    if (leaf.owns_word)
        ir_store(use->builder, half.pointer, use_operate(use, OPERATOR_BIT_XOR, word, changes));
    else
        atomic_apply(use, SpvOpAtomicXor, half.pointer, changes);
}

static void store_leaf(const Use *use, Leaf leaf, Inst *value)
{
    uint32_t count = scalar_info[leaf.scalar].bits / 32U;
    if (count == 0) {
        store_half(use, leaf, value);
        return;
    }
    if (leaf.scalar == SCALAR_BOOL)
        value = use_convert(use, value, SCALAR_UINT);
    Inst *words = count == 1 ? use_bitcast(use, value, SCALAR_UINT)
                             : EMIT(use, SpvOpBitcast, use_type(use, SCALAR_UINT, 2), value);
    for (uint32_t i = 0; i < count; i++) {
        Inst *pointer = leaf_word(use, leaf, i);
        ir_store(use->builder, pointer, use_component(use, words, i));
    }
}

Inst *lower_bytes_load(Use *use)
{
    if (use->count > 2)
        return reject_status(use);
    Leaves leaves = {0};
    if (!find_leaves(use, use->type, &leaves))
        return ir_undefined(use->lowering->module, use->type);
    Inst **scalars = ARENA_ARRAY(use->lowering->arena, Inst *, leaves.count);
    VEC_EACH (i, leaves)
        scalars[i] = load_leaf(use, leaves.items[i]);
    return lower_assemble(use->lowering, use->type, scalars);
}

Inst *lower_bytes_store(Use *use)
{
    const Type *type = use->arguments[2]->type;
    Leaves leaves = {0};
    if (!find_leaves(use, type, &leaves))
        return NULL;
    Insts scalars = {0};
    lower_flatten(use->lowering, use->values[2], type, &scalars);
    VEC_EACH (i, leaves)
        store_leaf(use, leaves.items[i], scalars.items[i]);
    return NULL;
}

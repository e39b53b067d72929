/* Buffers and atomics. A buffer is a block with one array, `@data`, and its counter is another
 * block with one number, `@count`. */
#include "dump/describe.h"
#include "link/layout.h"

static const Spelling atomic_names[] = {
    {SpvOpAtomicIAdd, "Add"},
    {SpvOpAtomicAnd, "And"},
    {SpvOpAtomicOr, "Or"},
    {SpvOpAtomicXor, "Xor"},
    {SpvOpAtomicSMin, "Min"},
    {SpvOpAtomicSMax, "Max"},
    {SpvOpAtomicExchange, "Exchange"},
    {SpvOpAtomicCompareExchange, "CompSwap"},
};

static const Type *uint_type(Dumper *dumper)
{
    return type_scalar(dumper->types, SCALAR_UINT);
}

static Node *buffer_data(Dumper *dumper, Node *buffer)
{
    Node *data = node_new(dumper, "@data: direct index for structure",
                          buffer_data_type(dumper->types, buffer->type),
                          CHILDREN(buffer, node_uint(dumper, 0)));
    data->qualification = qualification_new(dumper, buffer_member_qualification());
    return data;
}

Node *describe_buffer_element(Dumper *dumper, Node *buffer, Node *index)
{
    Node *data = buffer_data(dumper, buffer);
    Node *element = describe_element(dumper, data, index);
    element->qualification = data->qualification;
    return element;
}

static Node *counter_block(Dumper *dumper, const Node *buffer, const char *layout)
{
    const char *name = buffer->variable && buffer->variable->name ? buffer->variable->name : "";
    Node *node = node_label(
        dumper,
        arena_format(dumper->arena,
                     "'%s@count' (%s buffer block{layout( row_major std430) buffer uint @count})",
                     name, layout));
    /* It is chosen as the buffer is. */
    if (!buffer->variable)
        node->children = buffer->children;
    return node;
}

Node *describe_counter(Dumper *dumper, const Node *buffer)
{
    bool is_global = buffer->variable && buffer->variable->linkage;
    return counter_block(dumper, buffer, is_global ? "layout( row_major std430)" : "");
}

Node *describe_passed_counter(Dumper *dumper, const Node *buffer)
{
    return type_is_counted(buffer->type) ? counter_block(dumper, buffer, "") : NULL;
}

static Node *increment(Dumper *dumper, const Node *buffer, uint32_t amount)
{
    Node *count = node_new(dumper, "@count: direct index for structure", uint_type(dumper),
                           CHILDREN(describe_counter(dumper, buffer), node_int(dumper, 0)));
    return node_new(dumper, "AtomicAdd", count->type, CHILDREN(count, node_uint(dumper, amount)));
}

static Node *decrement(Dumper *dumper, const Node *buffer)
{
    return node_new(dumper, "add", uint_type(dumper),
                    CHILDREN(increment(dumper, buffer, UINT32_MAX), node_int(dumper, -1)));
}

static Node *word_index(Dumper *dumper, const Expr *address)
{
    return node_new(dumper, "right-shift", type_scalar(dumper->types, SCALAR_INT),
                    CHILDREN(describe_integer(dumper, address), node_int(dumper, 2)));
}

static Node *word_after(Dumper *dumper, Node *buffer, Node *first, uint32_t distance)
{
    Node *index = first;
    if (distance)
        index = node_new(dumper, "add", first->type, CHILDREN(first, node_int(dumper, distance)));
    return describe_buffer_element(dumper, buffer, index);
}

static Node *describe_word_load(Dumper *dumper, const Expr *call, Node *buffer)
{
    Node *index = word_index(dumper, call->call.arguments.items[1]);
    if (call->type->components == 1)
        return describe_buffer_element(dumper, buffer, index);
    Node *first = node_temporary(dumper, "byteAddrTemp", index->type);
    Node *vector = node_without_line(node_construct(dumper, call->type, NO_CHILDREN));
    for (uint32_t i = 0; i < call->type->components; i++) {
        Node *word = word_after(dumper, buffer, first, i);
        word->qualification = NULL;
        node_add(dumper, vector, word);
    }
    return node_without_line(
        node_sequence(dumper, CHILDREN(node_move(dumper, first, index), vector)));
}

static Node *describe_word_store(Dumper *dumper, const Expr *call, Node *buffer)
{
    Node *index = word_index(dumper, call->call.arguments.items[1]);
    Node *value = describe_expr(dumper, call->call.arguments.items[2]);
    Node *first = node_temporary(dumper, "byteAddrTemp", index->type);
    Node *sequence = node_sequence(dumper, CHILDREN(node_move(dumper, first, index)));
    uint32_t count = value->type->components;
    for (uint32_t i = 0; i < count; i++)
        node_add(dumper, sequence,
                 node_move(dumper, word_after(dumper, buffer, first, i),
                           count > 1 ? node_component(dumper, value, i) : value));
    return node_without_line(sequence);
}

static uint32_t element_stride(Dumper *dumper, const Type *buffer)
{
    return layout_of(dumper->interface->tree, buffer_data_type(dumper->types, buffer),
                     layout_for_storage(dumper->compilation), buffer->majorness)
        .array_stride;
}

static Node *describe_dimensions(Dumper *dumper, const Expr *call, Node *buffer)
{
    Expr *const *arguments = call->call.arguments.items;
    Node *length =
        node_new(dumper, "array length", uint_type(dumper), CHILDREN(buffer_data(dumper, buffer)));
    Node *stride = NULL;
    if (type_is_object_of(buffer->type, CLASS_BYTE_ADDRESS))
        length = describe_operator(dumper, OPERATOR_MULTIPLY, length->type, length,
                                   node_uint(dumper, 4));
    else
        stride = node_move(dumper, describe_expr(dumper, arguments[2]),
                           node_uint(dumper, element_stride(dumper, buffer->type)));
    return node_sequence(
        dumper, CHILDREN(node_move(dumper, describe_expr(dumper, arguments[1]), length), stride));
}

static bool is_words(const Type *type)
{
    return type_is_numeric(type) && type->kind != TYPE_MATRIX && type->scalar == SCALAR_UINT;
}

/* The notation has forms for whole words, and none that gives a status. */
static bool has_form(const Expr *call)
{
    const Intrinsic *intrinsic = call->call.intrinsic;
    const ExprList *arguments = &call->call.arguments;
    if (intrinsic->group == GROUP_BYTES_STORE)
        return is_words(arguments->items[2]->type);
    if (intrinsic->group == GROUP_BYTES_LOAD)
        return is_words(call->type) && arguments->count == 2;
    return intrinsic->group == GROUP_BUFFER &&
           (intrinsic->id != INTRINSIC_STRUCTURED_LOAD || arguments->count == 2);
}

Node *describe_buffer_call(Dumper *dumper, const Expr *call)
{
    if (!has_form(call))
        return NULL;
    Expr *const *arguments = call->call.arguments.items;
    Node *buffer = describe_expr(dumper, arguments[0]);
    switch (call->call.intrinsic->id) {
    case INTRINSIC_STRUCTURED_LOAD:
        return describe_buffer_element(dumper, buffer, describe_integer(dumper, arguments[1]));
    case INTRINSIC_STRUCTURED_DIMENSIONS:
    case INTRINSIC_BYTES_DIMENSIONS:
        return describe_dimensions(dumper, call, buffer);
    case INTRINSIC_INCREMENT_COUNTER:
        return increment(dumper, buffer, 1);
    case INTRINSIC_DECREMENT_COUNTER:
        return decrement(dumper, buffer);
    case INTRINSIC_BUFFER_APPEND:
        return node_move(dumper,
                         describe_buffer_element(dumper, buffer, increment(dumper, buffer, 1)),
                         describe_expr(dumper, arguments[1]));
    case INTRINSIC_BUFFER_CONSUME:
        return describe_buffer_element(dumper, buffer, decrement(dumper, buffer));
    default:
        return call->call.intrinsic->group == GROUP_BYTES_LOAD
                   ? describe_word_load(dumper, call, buffer)
                   : describe_word_store(dumper, call, buffer);
    }
}

Node *describe_atomic(Dumper *dumper, const Expr *call)
{
    const Intrinsic *intrinsic = call->call.intrinsic;
    Expr *const *next = call->call.arguments.items, *const *end = next + call->call.arguments.count;
    const Expr *place = *next++;
    const char *label =
        arena_format(dumper->arena, "%sAtomic%s", expr_is_texel(place) ? "image" : "",
                     SPELLING_FIND(atomic_names, intrinsic->code));
    Node *node = node_new(dumper, label, place->type, NO_CHILDREN);
    if (expr_is_texel(place)) {
        node_add(dumper, node, describe_expr(dumper, place->left));
        node_add(dumper, node, describe_integer(dumper, place->right));
    } else if (type_is_buffer(place->type)) {
        Node *buffer = describe_expr(dumper, place);
        node_add(dumper, node,
                 describe_buffer_element(dumper, buffer, word_index(dumper, *next++)));
        node->type = uint_type(dumper);
    } else {
        node_add(dumper, node, describe_expr(dumper, place));
    }
    if (intrinsic->code == SpvOpAtomicCompareExchange)
        node_add(dumper, node, describe_expr(dumper, *next++));
    node_add(dumper, node, describe_expr(dumper, *next++));
    return next < end ? node_move(dumper, describe_expr(dumper, *next), node) : node;
}

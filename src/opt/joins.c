/* Makes phis: where paths meet, and at the start of a loop. An aggregate gets one for each part
 * that differs, so its other parts stay known and its unused ones can be pruned. */
#include "opt/specialiser.h"

/* A longer array gets one phi, unless it is already in parts. */
enum { MAX_SPLIT_LENGTH = 16 };

typedef struct {
    Specialiser *specialiser;
    Label *label;
    Inst *condition;   /* Non-null if selects take the place of phis. */
    uint32_t position; /* Values that are defined after this one are inside the region. */
    uint32_t ways;
} Merge;

void join_arrive(Specialiser *specialiser, Join *join, Edge *edge)
{
    const Frame *frame = join->frame;
    const Changes *log = &specialiser->log;
    Arrival *arrival = arena_alloc(
        specialiser->arena, sizeof(Arrival) + ((log->count - frame->log_count) * sizeof(Change)));
    arrival->earlier = join->latest;
    arrival->edge = edge;
    arrival->position = specialiser->output->count;
    join->latest = arrival;

    uint32_t visit = ++specialiser->visit;
    for (uint32_t i = frame->log_count; i < log->count; i++) {
        Slot *slot = log->items[i].slot;
        if (slot->born >= frame->start || slot->visit == visit)
            continue;
        slot->visit = visit;
        arrival->changes[arrival->count++] =
            (Change){.slot = slot, .value = slot_freeze(specialiser, slot->value)};
    }
}

static bool is_best_split(const Inst *value)
{
    const Type *type = value->type;
    if (type->kind != TYPE_ARRAY)
        return type->kind == TYPE_STRUCT;
    if (value_is_op(value, SpvOpCompositeConstruct))
        return true;
    if (type->flags & TYPE_HOLDS_RESOURCE)
        return inst_root(value)->op != IR_RESOURCE && type->length;
    return type->length <= MAX_SPLIT_LENGTH;
}

/* Whether the vectors differ in one component at most, and were put together from scalars. */
static bool differ_in_one_lane(const Merge *merge, Inst *const *incoming)
{
    Values *values = merge->specialiser->values;
    bool has_construct = false;
    for (uint32_t way = 0; way < merge->ways; way++)
        has_construct |= value_is_op(incoming[way], SpvOpCompositeConstruct);
    uint32_t differing = 0;
    for (uint32_t lane = 0; has_construct && lane < incoming[0]->type->components; lane++) {
        const Inst *first = value_extract(values, incoming[0], lane);
        bool differs = !merge->condition && first->mark > merge->position;
        for (uint32_t way = 1; way < merge->ways && !differs; way++)
            differs = value_extract(values, incoming[way], lane) != first;
        differing += differs;
    }
    return has_construct && differing <= 1;
}

static Inst *merge_values(const Merge *merge, Inst *const *incoming);

static Inst *merge_parts(const Merge *merge, Inst *const *incoming)
{
    Values *values = merge->specialiser->values;
    const Type *type = incoming[0]->type;
    uint32_t first = values->stack.count;
    uint32_t count = value_part_count(values, type);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t way = 0; way < merge->ways; way++)
            values_push(values, value_extract(values, incoming[way], i));
        Inst *part = merge_values(merge, values->stack.items + first + i);
        values->stack.count = first + i;
        values_push(values, part);
    }
    return value_construct_pushed(values, type, first);
}

static Inst *add_phi(const Merge *merge, Inst *const *incoming)
{
    Specialiser *specialiser = merge->specialiser;
    VEC_EACH (way, merge->label->edges)
        VEC_PUSH(specialiser->arena, merge->label->edges.items[way]->values, incoming[way]);
    return label_add_phi(specialiser->builder, merge->label, incoming[0]->type);
}

static Inst *merge_values(const Merge *merge, Inst *const *incoming)
{
    Inst *defined = incoming[0];
    bool differ = false;
    for (uint32_t way = 1; way < merge->ways; way++) {
        if (defined->op == IR_UNDEFINED)
            defined = incoming[way];
        differ |= incoming[way] != defined && incoming[way]->op != IR_UNDEFINED;
    }
    if (!differ && (merge->condition || defined->mark <= merge->position))
        return defined;
    if (defined->type->kind == TYPE_VECTOR ? differ_in_one_lane(merge, incoming)
                                           : is_best_split(defined))
        return merge_parts(merge, incoming);
    if (!merge->condition)
        return add_phi(merge, incoming);
    return value_add(merge->specialiser->values, SpvOpSelect, defined->type,
                     OPERANDS(merge->condition, incoming[0], incoming[1]));
}

/* Puts a row on the stack for each changed slot: its value along each way. */
static void tabulate(Specialiser *specialiser, const Join *join, uint32_t ways)
{
    Values *values = specialiser->values;
    uint32_t visit = ++specialiser->visit;
    uint32_t way = ways;
    specialiser->merged.count = 0;
    for (const Arrival *arrival = join->latest; arrival; arrival = arrival->earlier) {
        way--;
        for (uint32_t i = 0; i < arrival->count; i++) {
            Slot *slot = arrival->changes[i].slot;
            if (slot->visit != visit) {
                Inst *unchanged = slot_freeze(specialiser, slot->value);
                slot->visit = visit;
                slot->row = values->stack.count;
                for (uint32_t j = 0; j < ways; j++)
                    values_push(values, unchanged);
                VEC_PUSH(specialiser->arena, specialiser->merged, (Change){.slot = slot});
            }
            values->stack.items[slot->row + way] = inst_resolve(arrival->changes[i].value);
        }
    }
}

void join_merge(Specialiser *specialiser, Join *join, Label *label, Inst *condition)
{
    Merge merge = {specialiser, label, condition, join->frame->position, 0};
    for (const Arrival *arrival = join->latest; arrival; arrival = arrival->earlier)
        merge.ways++;
    VEC_RESERVE(specialiser->arena, label->edges, merge.ways);
    label->edges.count = merge.ways;
    uint32_t way = merge.ways;
    for (const Arrival *arrival = join->latest; arrival; arrival = arrival->earlier) {
        label->edges.items[--way] = arrival->edge;
        arrival->edge->target = label;
    }

    Insts *stack = &specialiser->values->stack;
    uint32_t first = stack->count;
    specialiser->builder->flags = 0;
    tabulate(specialiser, join, merge.ways);
    VEC_EACH (i, specialiser->merged) {
        Slot *slot = specialiser->merged.items[i].slot;
        slot_write(specialiser, slot, merge_values(&merge, stack->items + slot->row));
    }
    stack->count = first;
    join->latest = NULL;
}

static Inst *start_phis(const Merge *merge, Inst *initial)
{
    Values *values = merge->specialiser->values;
    if (!is_best_split(initial))
        return add_phi(merge, &initial);
    uint32_t first = values->stack.count;
    uint32_t count = value_part_count(values, initial->type);
    for (uint32_t i = 0; i < count; i++)
        values_push(values, start_phis(merge, value_extract(values, initial, i)));
    return value_construct_pushed(values, initial->type, first);
}

static void carry_slot(const Merge *merge, Frame *frame, Slot *slot)
{
    Specialiser *specialiser = merge->specialiser;
    if (slot->visit == specialiser->visit)
        return;
    slot->visit = specialiser->visit;
    Inst *phis = start_phis(merge, slot_freeze(specialiser, slot->value));
    slot_write(specialiser, slot, phis);
    VEC_PUSH(specialiser->arena, frame->carried, (Change){.slot = slot, .value = phis});
}

static void carry(const Merge *merge, Frame *frame, const Inst *pointer)
{
    pointer = inst_root(pointer);
    if (pointer->op == IR_SLOT)
        carry_slot(merge, frame, pointer->slot);
    for (uint32_t i = 0; pointer->op == IR_SPLIT && i < pointer->count; i++)
        carry(merge, frame, pointer->operands[i]);
}

void loop_start_phis(Specialiser *specialiser, Frame *frame)
{
    Merge merge = {.specialiser = specialiser, .label = &frame->region->entry};
    label_add_edge(specialiser->arena, merge.label, ARENA_NEW(specialiser->arena, Edge));
    specialiser->visit++;
    const Region *source = frame->source;
    VEC_EACH (i, source->entry.phis)
        carry_slot(&merge, frame, &frame->inner.phis[i]);
    for (uint32_t i = source->writes->first; i < source->writes->end; i++) {
        Inst *root = source->writes->roots->items[i];
        bool is_declared_inside = root->op == IR_VARIABLE && root->mark > source->entry.position;
        if (!is_declared_inside)
            carry(&merge, frame, translate(specialiser, root));
    }
}

/* Phis are met in the order in which they were made. */
static void add_back_values(Specialiser *specialiser, Edge *edge, const Inst *phis, Inst *value)
{
    if (phis->op == IR_PHI)
        VEC_PUSH(specialiser->arena, edge->values, value);
    for (uint32_t i = 0; phis->op == SpvOpCompositeConstruct && i < phis->count; i++)
        add_back_values(specialiser, edge, phis->operands[i],
                        value_extract(specialiser->values, value, i));
}

/* `back_edge` is null if the loop never repeats. */
void loop_finish_phis(Specialiser *specialiser, Frame *frame, Edge *back_edge)
{
    Label *start = &frame->region->entry;
    if (back_edge) {
        label_add_edge(specialiser->arena, start, back_edge);
        VEC_EACH (i, frame->carried) {
            Change carried = frame->carried.items[i];
            add_back_values(specialiser, back_edge, carried.value,
                            slot_freeze(specialiser, carried.slot->value));
        }
    }
    VEC_EACH (i, start->phis) {
        Inst *phi = start->phis.items[i];
        Inst *initial = inst_resolve(start->edges.items[0]->values.items[i]);
        const Inst *next = back_edge ? inst_resolve(back_edge->values.items[i]) : phi;
        if (next != phi && next != initial && next->op != IR_UNDEFINED)
            continue;
        inst_replace(phi, initial);
        /* The body was written without knowing this. */
        if (initial->type->flags & TYPE_HOLDS_RESOURCE)
            specialiser->optimizer->wants_round = true;
    }
}

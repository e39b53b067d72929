/* Structured control flow. A region is a run of the body between markers, which divide it into
 * arms:
 *
 *     IR_BLOCK arm IR_END                     IR_IF(condition) arm IR_ELSE arm IR_END
 *     IR_LOOP arm IR_END                      IR_SWITCH(selector) {IR_CASE(values) arm} IR_END
 *
 * Every arm ends with an IR_JUMP or a terminator. A jump goes to the IR_END of an enclosing
 * region, though to an if's only from its own arms; or from a case to the next one; or, as the
 * last of a loop, back to its IR_LOOP. A `continue` leaves a block that starts the loop.
 *
 * A value is used only within the arm that defines it. Others cross in phis, which belong to
 * labels and take their values from edges. Lowering makes no phis. */
#ifndef HLSLC_IR_REGION_H
#define HLSLC_IR_REGION_H

#include "ir/builder.h"

typedef struct Label Label;

typedef struct Edge {
    Label *target;
    Insts values; /* One for each phi of the target. */
    Inst *source; /* Its IR_JUMP, if it has one; at last, the block that it leaves. */
} Edge;

/* What a marker points to. */
struct Label {
    Region *region;
    Label *next;         /* The region's next marker. */
    uint32_t position;   /* Of the marker, in the body. */
    uint16_t jump_count; /* While tails are being simplified. It saturates. */
    bool is_default;
    /* Complete only once specialised. At a loop or a case, the first is the one from outside. */
    VEC(Edge *) edges;
    Insts phis; /* An IR_PHI has its `label`, and its index here as a literal. */
    union {
        struct Join *join; /* While specialising. */
        Inst *block;       /* Afterwards. */
    };
};

struct Region {
    IrOp kind;         /* Its first marker. */
    bool has_default;  /* Of a switch. */
    bool is_continue;  /* A block that SPIR-V can leave through its loop's continue target. */
    uint32_t control;  /* SPIR-V's selection or loop control. */
    Label entry, exit; /* Of the first and the last marker. */
    Label *latest;     /* While it is being written. */
    Region *parent;    /* Set by the passes that need it. */
    union {
        Region *continue_block; /* Of a loop that is being lowered. */
        struct Writes *writes;  /* Of a loop that is being specialised. */
        struct Detour *detours; /* While exits are being structured. */
    };
};

static inline bool inst_opens_region(const Inst *inst)
{
    return inst->op == IR_BLOCK || inst->op == IR_IF || inst->op == IR_LOOP ||
           inst->op == IR_SWITCH;
}

static inline bool inst_is_marker(const Inst *inst)
{
    return inst->op >= IR_BLOCK && inst->op <= IR_END;
}

static inline bool label_is_exit_of(const Label *label, IrOp kind)
{
    return label->region->kind == kind && label == &label->region->exit;
}

/* The jump or terminator that ends the arm which starts at `label`. */
static inline Inst *arm_terminator(const Insts *body, const Label *label)
{
    return body->items[label->next->position - 1];
}

/* A switch's first marker starts no arm. */
static inline Label *region_first_arm(Region *region)
{
    return region->kind == IR_SWITCH ? region->entry.next : &region->entry;
}

static inline bool inst_jumps_to(const Inst *inst, const Label *label)
{
    return inst->op == IR_JUMP && inst->edge->target == label;
}

/* Appends the first marker, whose operand is `head` unless that is null. */
Region *region_open(Builder *builder, IrOp kind, Inst *head, uint32_t control);
Label *region_new_label(Builder *builder, Region *region);
/* Appends any other marker. */
void region_mark(Builder *builder, IrOp op, Label *label, Inst *const *operands, uint32_t count);
/* Appends a jump, but does not list its edge at the target. */
Edge *region_jump(Builder *builder, Label *target);
/* Appends an instruction, or a marker, that was in another body. */
void ir_move(Builder *builder, Inst *inst);

/* Lists an edge at its target. */
void label_add_edge(Arena *arena, Label *label, Edge *edge);
/* The caller adds its value to each edge. */
Inst *label_add_phi(Builder *builder, Label *label, const Type *type);

#endif

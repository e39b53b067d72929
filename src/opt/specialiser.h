/* The specialiser runs a function symbolically and writes down what it cannot work out. Inlining,
 * unrolling, promotion of variables, branch pruning and folding happen in that one walk, so each
 * feeds the others.
 *
 * A source instruction's `copy` is its current value. A promoted variable is a slot. Writes to
 * slots are logged, so that an arm can be undone, and a merge looks only at what changed. */
#ifndef HLSLC_OPT_SPECIALISER_H
#define HLSLC_OPT_SPECIALISER_H

#include "opt/optimizer.h"

/* Ticks whenever an arm starts. */
typedef uint32_t Time;

typedef struct Slot {
    Inst *value;
    const Variable *variable; /* May be null. */
    Time born, logged;
    uint32_t visit, row; /* Scratch for merges. */
} Slot;

typedef struct {
    Slot *slot;
    Inst *value;
    Time logged;
} Change;

typedef VEC(Change) Changes;

/* One way to reach a label, with the slots that changed since its region began. */
typedef struct Arrival {
    struct Arrival *earlier;
    Edge *edge;
    uint32_t position; /* Of its jump. */
    uint32_t count;
    Change changes[];
} Arrival;

typedef struct Frame Frame;

typedef struct Join {
    Frame *frame;
    Slot *phis; /* One for each phi of the source's label. */
    Arrival *latest;
} Join;

typedef enum {
    FRAME_FUNCTION,
    /* These two get a region only if some jump needs one. */
    FRAME_BLOCK, /* Also a choice that is already made. */
    FRAME_UNROLLED,
    FRAME_CHOICE,
    FRAME_LOOP,
} FrameKind;

/* A call or a region of the source that has been entered and not left. */
struct Frame {
    FrameKind kind;
    Frame *outer;
    Frame *function;
    Inst *const *body; /* The source's. */
    Region *source, *region;
    Label *arm; /* The source's. */
    Join exit;
    Join inner; /* Of a loop's start, or of the next case. */

    /* The state at its start. */
    uint32_t position, log_count, available_count;
    Time start, outer_arm_start;

    union {
        struct {
            Inst *const *resume; /* After the call. */
            Map scopes;          /* The inlined copy of each. */
            const IrScope *caller_scope;
        } call;
        struct {
            uint64_t first_step, outer_deadline;
            bool is_counted; /* In this trip, a test for leaving had a known result. */
        } trial;
        Changes carried; /* A loop's slots, each with the phis that it starts with. */
    };
};

typedef struct {
    Optimizer *optimizer;
    Arena *arena;
    IrModule *module;
    Values *values;
    Builder *builder;
    Insts *output;

    Inst *const *next;
    Frame *frame, *spare_frames;
    uint64_t deadline; /* The step at which some unrolling is given up. */
    Inst *nothing;     /* Holds the place of a marker that may not be needed. */

    Changes log, merged;
    Time clock, arm_start;
    uint32_t visit;
    Map statics; /* The pointer that stands for each. */
    Insts precise_values;
    bool is_first_round;
} Specialiser;

/* specialise.c */
Inst *translate(Specialiser *specialiser, Inst *source);
/* Gives what is written next the place and the scope of an instruction in the current function. */
void locate_at_source(Specialiser *specialiser, const Inst *source);

/* slots.c */
Slot *slots_new(Specialiser *specialiser, const Insts *phis);
void slot_write(Specialiser *specialiser, Slot *slot, Inst *value);
/* A value that later writes cannot change. */
Inst *slot_freeze(Specialiser *specialiser, Inst *value);
void slots_start_arm(Specialiser *specialiser);
/* Undoes the writes since the frame began, and forgets its values. */
void slots_rewind(Specialiser *specialiser, const Frame *frame);
/* Makes them part of the enclosing arm instead. */
void slots_commit(Specialiser *specialiser, const Frame *frame);

/* homes.c: each gives the pointer that stands for a variable. */
Inst *home_of_local(Specialiser *specialiser, const Inst *variable);
Inst *home_of_static(Specialiser *specialiser, Inst *global);
/* A new local that is not promoted. */
Inst *home_in_memory(Specialiser *specialiser, const Type *type, const Variable *source);

/* memory.c */
bool memory_is_promoted(const Inst *pointer);
Inst *memory_access(Specialiser *specialiser, const Type *type, Inst *pointer, Inst *index);
Inst *memory_load(Specialiser *specialiser, Inst *pointer);
void memory_store(Specialiser *specialiser, Inst *pointer, Inst *value);
/* Appends an instruction, with a temporary copy of each promoted variable that it points to. */
Inst *memory_lend(Specialiser *specialiser, const Inst *source, Inst *const *operands);

/* joins.c */
void join_arrive(Specialiser *specialiser, Join *join, Edge *edge);
/* Gives each changed slot its value at `label`: phis, or else selects by `condition`. */
void join_merge(Specialiser *specialiser, Join *join, Label *label, Inst *condition);
void loop_start_phis(Specialiser *specialiser, Frame *frame);
void loop_finish_phis(Specialiser *specialiser, Frame *frame, Edge *back_edge);

/* flatten.c: removes an `if` that has just ended, if it is cheaper to run both of its arms. */
bool flatten_choice(Specialiser *specialiser, const Frame *frame);

/* control.c */
Frame *frame_push(Specialiser *specialiser, FrameKind kind);
void frame_pop(Specialiser *specialiser);
void control_enter(Specialiser *specialiser, const Inst *marker);
void control_jump(Specialiser *specialiser, const Edge *edge);
/* After a terminator: goes on with the next code that can be reached. */
void control_leave_arm(Specialiser *specialiser);
void control_pass_deadline(Specialiser *specialiser);

#endif

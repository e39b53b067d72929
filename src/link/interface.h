/* What the host and the other stages see of a module, decided before any optimisation. It is plain
 * data, which lowering, emission and reflection all read. */
#ifndef HLSLC_LINK_INTERFACE_H
#define HLSLC_LINK_INTERFACE_H

#include "ast/tree.h"

typedef struct {
    SpvDecoration kind;
    VEC(uint32_t) literals;
    const char *text;           /* A string operand, or null. */
    const Attribute *attribute; /* Of vk::ext_decorate_id: ids come from its arguments. */
} Decoration;

typedef VEC(Decoration) Decorations;

/* A variable at the module's scope, or a specialisation constant. */
typedef struct Global {
    const char *name;       /* Its OpName. */
    const char *block_name; /* The OpName of its block's type, if it is a block or a buffer. */
    /* A resource or arrays of one; the struct of a block; else the data as the source declares. */
    const Type *type;
    SourceLoc loc;
    SpvStorageClass storage;
    Layout layout; /* Of a block's or buffer's contents. */
    Majorness majorness;
    SpvImageFormat format;
    bool is_block;          /* A struct that is decorated Block or BufferBlock. */
    bool is_read_only;      /* No invocation can change it, so its loads are pure. */
    bool is_combined;       /* An image or sampler that shares its binding with its partner. */
    bool is_preserved;      /* Declared in the module even if nothing uses it. */
    bool is_spec_constant;  /* Then `source->initializer` is its default. */
    Decorations decorations;
    struct Global *counter; /* Of a structured buffer: a block of one int, or arrays of it. */
    const Variable *source; /* May be null. */
    struct Inst *lowered;   /* The IR's. */
} Global;

/* Where a variable of the tree lives, unless it is a local, a plain parameter, static,
 * groupshared or in a `block`. One of `global` and `parts` is set. */
typedef struct Linkage {
    Global *global;
    /* It was split: a variable for each field or element, each with a `block` or a `linkage`. */
    Variables parts;
    /* An array of structs split by field, as a mesh shader's outputs are: `a[i].f` is `f[i]`. */
    bool parts_are_arrays;
} Linkage;

typedef struct {
    SpvExecutionMode mode;
    VEC(uint32_t) literals;
    ExprList ids; /* For OpExecutionModeId: constants and specialisation constants. */
} ExecutionMode;

/* A geometry shader's output stream. The stream object's value is its index. */
typedef struct {
    const Type *vertex;
    Function *store_vertex; /* Copies its one parameter to the stream's outputs. */
} OutputStream;

typedef struct EntryPoint {
    const char *name;
    Stage stage;
    SpvExecutionModel model;
    Function *source;
    /* Takes and returns nothing. It passes no argument for a parameter that has a `linkage`. */
    Function *wrapper;
    VEC(ExecutionMode) modes;
    VEC(Global *) stage_variables;
    VEC(OutputStream) streams;
} EntryPoint;

typedef struct Interface {
    Tree *tree;
    VEC(EntryPoint *) entry_points;
    VEC(Function *) exports;
    VEC(Global *) globals; /* Everything that the link step declared, in order. */
    /* What the source asks for by name, in inline SPIR-V. */
    Words capabilities;
    Strings extensions;
} Interface;

Interface *link_tree(Tree *tree);

/* For needs that only lowering finds. Each gives the same Global when asked again. */
Global *link_builtin_input(Interface *interface, SpvBuiltIn builtin, const Type *type);
/* The unsized array through which a descriptor heap is read as `resource`. */
Global *link_heap(Interface *interface, const Type *resource, SourceLoc loc);

#endif

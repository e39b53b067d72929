/* One entry point while it is linked: its inputs and outputs, and the code that copies them. */
#ifndef HLSLC_LINK_ENTRY_H
#define HLSLC_LINK_ENTRY_H

#include "link/linker.h"
#include "link/semantic.h"

enum {
    INTERPOLATION_QUALIFIERS = QUALIFIER_LINEAR | QUALIFIER_CENTROID | QUALIFIER_NOINTERPOLATION |
                               QUALIFIER_NOPERSPECTIVE | QUALIFIER_SAMPLE,
    MESH_QUALIFIERS =
        QUALIFIER_VERTICES | QUALIFIER_INDICES | QUALIFIER_PRIMITIVES | QUALIFIER_PAYLOAD,
    MAX_CONTROL_POINTS = 32,
};

/* A parameter, a result or a part of one, on its way into or out of the stage. */
typedef struct Varying {
    Site site;
    const Type *type;      /* For one vertex. */
    uint32_t vertex_count; /* Or 0, if it is not an array over vertices or primitives. */
    bool is_split;
    VEC(struct Varying *) parts; /* If it is split: one for each field or element. */

    /* The rest is for one that is not split. */
    const Variable *source;
    const char *path; /* As "input.color". */
    uint32_t qualifiers;
    Semantic semantic;
    bool is_builtin;
    bool is_in_array;   /* It is part of an element of a split array. */
    bool is_unread;     /* See `drop_unread_inputs`. */
    bool is_per_vertex; /* See `expose_vertices`. */
    int64_t location;   /* As the source gives it, or UNSPECIFIED. */
    uint32_t stream;
    uint32_t first_distance; /* Its place in the array of clip or cull distances. */
    Variable *variable;
} Varying;

typedef VEC(Varying *) Varyings;

typedef struct {
    Variable *parameter;
    Varying *input, *output; /* Either may be null. */
    Variable *uniform;       /* Where a uniform parameter's value comes from. */
    Variable *local;         /* The wrapper's copy. */
} Port;

/* An entry point's function, or a patch constant function. */
typedef struct {
    Function *function;
    Varying *result;
    Port *ports; /* One for each parameter. */
} Signature;

typedef struct {
    Linker *linker;
    EntryPoint *point;
    SourceLoc loc;
    Signature main, patch;
    /* In the order that locations follow. One that packing splits stays, and its parts join. */
    Varyings leaves;
    uint32_t control_point_count, stream_count;
    Variable *invocation; /* A hull shader's control point. */
} Entry;

/* Statements that are being generated. */
typedef struct {
    Entry *entry;
    Stmt **tail;
} Code;

static inline const Attribute *entry_attribute(const Entry *entry, AttributeKind kind)
{
    return attribute_find(entry->point->source->attributes, kind);
}

static inline bool entry_is_nvidia_mesh(const Entry *entry)
{
    return entry->point->model == SpvExecutionModelMeshNV ||
           entry->point->model == SpvExecutionModelTaskNV;
}

static inline const char *parameter_name(const Variable *parameter)
{
    return parameter->name ? parameter->name : "";
}

static inline Global *varying_global(const Varying *leaf)
{
    return leaf->variable->linkage->global;
}

static inline const char *varying_name(const Varying *leaf)
{
    return leaf->source->name ? leaf->source->name : "the result";
}

static inline bool varying_is_input(const Varying *varying)
{
    return varying->site & SITES_IN;
}

static inline bool varying_is_distance(const Varying *varying)
{
    return varying->is_builtin && (varying->semantic.value == VALUE_CLIP_DISTANCE ||
                                   varying->semantic.value == VALUE_CULL_DISTANCE);
}

/* selection.c */
/* STAGE_NONE unless `function` is an entry point. */
Stage stage_of_function(Linker *linker, const Function *function);
EntryPoint *entry_point_new(Linker *linker, Function *function, Stage stage);
void report_missing_entry(Linker *linker);

/* signature.c */
void declare_signatures(Entry *entry);

/* varying.c */
Varying *declare_varying(Entry *entry, const Variable *source, const char *name, const Type *type,
                         Site site, uint32_t vertex_count);

/* classify.c */
void classify_leaf(Linker *linker, Varying *leaf);

/* stage_variable.c */
/* Makes the variables for the leaves from `first` on, except those of distances. */
void declare_leaves(Entry *entry, uint32_t first);
/* `type` is for one vertex. */
void declare_leaf(Entry *entry, Varying *leaf, const Type *type);
/* Gives an array or matrix a variable for each element or row, in place of its own. */
void split_declared_leaf(Entry *entry, Varying *leaf);
void decorate_streams(Entry *entry);
/* For GetAttributeAtVertex: each nointerpolation input becomes an array over the vertices. */
void expose_vertices(Entry *entry);
/* An input that the source does not ask for. */
Variable *declare_builtin_input(Entry *entry, SpvBuiltIn builtin, const char *name,
                                const Type *type);
void entry_add_global(Entry *entry, Global *global);

/* distance.c */
void declare_distances(Entry *entry);

/* location.c */
uint32_t type_location_count(const Type *type);
void assign_locations(Entry *entry);

/* packing.c */
void pack_varyings(Entry *entry, const Varyings *leaves);

/* unread.c */
void drop_unread_inputs(Entry *entry);

/* mode.c */
void entry_add_mode(Entry *entry, SpvExecutionMode mode);
void entry_add_counted_mode(Entry *entry, SpvExecutionMode mode, uint32_t count);
bool entry_has_mode(const Entry *entry, SpvExecutionMode mode);
void declare_modes(Entry *entry);

/* mesh.c */
void declare_mesh_parameter(Entry *entry, Port *port);
void link_mesh_outputs(Entry *entry);

/* task_payload.c */
void declare_received_payload(Entry *entry, Variable *parameter);
void link_sent_payload(Entry *entry);

/* node.c */
void declare_node(Entry *entry);
/* Whether it is a node whose threads form no group. */
bool node_runs_alone(const Entry *entry);

/* code.c */
Function *function_make(Entry *entry, const char *name, Code *code);
/* Gives the function an `in` parameter, and names that. */
Expr *function_add_input(const Code *code, Function *function, const char *name, const Type *type);
void code_add(Code *code, Stmt *stmt);
void code_add_expr(Code *code, Expr *expr);
void code_assign(Code *code, Expr *target, Expr *value); /* Converts the value if need be. */
Code code_add_block(Code *code);
Variable *code_add_local(Code *code, const char *name, const Type *type);
Expr *code_number(const Code *code, ScalarKind scalar, int64_t value);
Expr *code_name(const Code *code, Variable *variable);
Expr *code_element(const Code *code, Expr *base, Expr *index);
Expr *code_part(const Code *code, Expr *base, uint32_t index); /* A field or an element. */

/* transfer.c: `vertex` picks one element of an arrayed varying; with null, all are copied. */
void load_varying(Code *code, const Varying *varying, Expr *target);
void store_varying(Code *code, const Varying *varying, Expr *vertex, Expr *value);

/* wrapper.c */
void build_wrapper(Entry *entry);

#endif

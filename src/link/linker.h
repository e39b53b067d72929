/* The link step's own state, and what its files call in each other about resources. */
#ifndef HLSLC_LINK_LINKER_H
#define HLSLC_LINK_LINKER_H

#include "base/join.h"
#include "link/interface.h"
#include "link/ranges.h"
#include "sema/sema.h"

typedef struct {
    /* Semantics and attributes are required, and must suit their stage and each other. */
    bool is_strict;

    /* Names. */
    char loose_block_name[12], data_name[8], counter_field_name[8];
    char counter_prefix[16], counter_suffix[8], block_type_prefix[8];
    bool hides_block_names;         /* A cbuffer's variable has an empty name. */
    bool abbreviates_keyword_names; /* `cbuffer ConstantBuffer` is named "C". */
    bool names_by_semantic;         /* "in.var.COLOR", not "input.color". */

    /* Resources. */
    uint8_t counter_scalar;       /* ScalarKind */
    bool binds_every_resource;    /* Also unused ones, whatever the options say. */
    bool shifts_by_letter;        /* Of the register, not by the kind of resource. */
    bool binds_parts_together;    /* A struct of resources takes a run of bindings. */
    bool counters_follow_uses;    /* One is bound at its first use, and in its buffer's set. */
    bool reaches_dead_code;       /* Every branch and static initialiser counts as a use. */
    bool allows_mixed_structs;    /* Of resources and data. */
    bool push_constants_unpacked; /* They are plain std430. */
    bool pushes_only_blocks;      /* A struct marked as push constants stays a loose uniform. */
    bool describes_user_types;    /* With the decorations for reflection. */
    bool keeps_unused;            /* Without optimisation, everything is declared in the module. */

    /* Stage inputs and outputs. */
    bool inherits_semantics; /* A struct's semantic overrides its fields'; its location does not. */
    bool splits_member_arrays; /* An array in a struct is a variable for each element. */
    bool locates_in_one_sweep; /* Not in the first gap, and not sorted for tessellation. */
    bool pads_clip_registers;  /* No vector of distances straddles a multiple of four. */
    bool flattens_integer_outputs;
    bool keeps_builtin_signs;         /* An `int` system value is declared as one. */
    bool forgets_output_sampling;     /* See `forget_sampling`. */
    bool prefers_centroid;            /* To `sample`, where a variable has both. */
    bool preserves_distance_arrays;   /* See distance.c. */
    bool domain_shader_has_all_modes; /* Also the spacing and the winding. */
    bool lacks_shading_rate;          /* SV_ShadingRate passes between stages at a location. */
    bool has_uniform_parameters; /* Else data that is marked `uniform` is an input all the same. */
} LinkRules;

/* A Global that needs a binding. */
typedef struct Resource {
    Global *global;
    const Attribute *attributes;
    /* The first part of the same declaration, if its binding decides this one's; else null. */
    const struct Resource *leader;
    uint32_t offset; /* From the leader's binding. */
    uint32_t span;   /* The bindings that it takes, with its followers', if arrays are flattened. */
    bool is_counter, is_field;
    uint32_t set, binding;
} Resource;

typedef enum { HEAP_RESOURCES, HEAP_SAMPLERS, HEAP_COUNTERS, HEAP_COUNT } Heap;

typedef struct Linker {
    Compilation *compilation;
    const Options *options;
    const LinkRules *rules;
    Arena *arena;
    Types *types;
    Tree *tree;
    Interface *interface;
    Sema sema;

    VEC(Resource *) resources; /* In the order that automatic bindings follow. */
    Map counters;              /* By a buffer's Global, its counter's Resource. */
    const Type *counter_block;
    Resource *loose_resource;

    uint32_t part_count; /* Of all that has been split. */
    bool has_resource_structs;

    Ranges bindings[SHIFT_CLASS_COUNT]; /* Only the first, unless each class is numbered apart. */
    bool uses_heap[HEAP_COUNT];
    BindingSlot heap_slots[HEAP_COUNT];
    Map shared_globals; /* Built-ins, heaps and ray data, by what they are asked for with. */
    uint32_t ray_data_count;
    Variable *pixel_distances[2]; /* The clip and cull inputs that a library has so far. */

    Functions reached; /* From any entry point or export, breadth first. */
    Map reached_set;
    VEC(const Expr *) calls; /* Of functions, in those. */
    bool reads_vertices;     /* They call GetAttributeAtVertex. */
} Linker;

/* global.c */
Variable *variable_make(Linker *linker, VariableKind kind, const char *name, const Type *type,
                        SourceLoc loc);
const Type *struct_new(Linker *linker, const char *name, SourceLoc loc);
void struct_add_field(Linker *linker, const Type *type, Variable *field);
/* `inner` within the arrays that `outer` has around its element. */
const Type *type_in_arrays_of(Linker *linker, const Type *outer, const Type *inner);
/* Counts one more part of something split, against the limit. */
void count_part(Linker *linker, SourceLoc loc);
Linkage *linkage_new(Linker *linker, Variable *variable, Global *global);
/* Adds a part to the linkage of `whole`, and counts it. */
Variable *linkage_add_part(Linker *linker, const Variable *whole, VariableKind kind,
                           const char *name, const Type *type);
Global *global_new(Linker *linker, const char *name, const Type *type, SpvStorageClass storage,
                   SourceLoc loc);
/* A Global that `variable` lives in. */
Global *global_for(Linker *linker, Variable *variable, SpvStorageClass storage);
/* One for the whole module, since an entry point may not list a built-in twice. */
Global *global_builtin(Linker *linker, SpvBuiltIn builtin, SpvStorageClass storage,
                       const Type *type);
/* The place of a shared Global, which holds null until someone makes it. */
Global **global_shared(Linker *linker, SpvStorageClass storage, uint32_t key, const Type *type);

/* decoration.c */
void global_mark(Linker *linker, Global *global, SpvDecoration kind);
void global_decorate(Linker *linker, Global *global, SpvDecoration kind, uint32_t value);
/* Does nothing unless the options ask for the decorations for reflection. */
void global_describe(Linker *linker, Global *global, SpvDecoration kind, const char *text);

/* uniform.c */
void declare_global_variable(Linker *linker, Variable *variable);
/* Adds `variable` to the block of loose uniforms. */
void declare_loose_uniform(Linker *linker, Variable *variable);
void finish_loose_block(Linker *linker);
/* Reports push constants and shader records that the stages cannot use. */
void check_unbound_blocks(Linker *linker);

/* resource_parts.c */
/* Declares a variable that is or holds resources. Its data stays in `home`, a member of a block,
 * or else becomes loose uniforms. */
void declare_resources(Linker *linker, Variable *variable, Variable *home);

/* resource.c */
Resource *resource_new(Linker *linker, Global *global, const Attribute *attributes);
/* The same, with its declared binding, as the next of `Linker.resources`. */
Resource *resource_add(Linker *linker, Global *global, const Attribute *attributes);
void read_declared_binding(Linker *linker, Global *global, const Attribute *attributes);
void describe_resource(Linker *linker, Global *global, const Attribute *attributes);
/* Makes `global` the block of a cbuffer, a tbuffer or a buffer resource. */
void describe_buffer(Linker *linker, Global *global, bool is_storage, bool is_writable);
void describe_user_type(Linker *linker, Global *global, const char *name);

/* counter.c */
/* `type` is a resource or arrays of one. */
bool type_may_have_counter(const Type *type);
Global *counter_new(Linker *linker, const Global *buffer);
void declare_counter(Linker *linker, Global *buffer, const Attribute *attributes);
void use_counter(Linker *linker, Global *buffer);
void drop_unused_counters(Linker *linker);

/* image.c */
void describe_image(Linker *linker, Global *global, const Attribute *attributes);

/* binding.c */
void bind_resources(Linker *linker);
void bind_heap(Linker *linker, Global *global, Heap heap);

/* reach.c */
void reach_function(Linker *linker, Function *function);
void reach_variable(Linker *linker, const Variable *variable);
/* Finds all that the functions given so far use. */
void reach_all(Linker *linker);

#endif

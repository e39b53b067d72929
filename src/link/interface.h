/* What the host and the other stages see of a module, decided before any optimisation. It is plain
 * data, which lowering, emission and reflection all read. */
#ifndef HLSLC_LINK_INTERFACE_H
#define HLSLC_LINK_INTERFACE_H

#include "ast/tree.h"

typedef struct {
    SpvDecoration kind;
    Words literals;
    const char *text;           /* A string operand, or null. */
    const Attribute *attribute; /* Of vk::ext_decorate_id: ids come from its arguments. */
} Decoration;

typedef VEC(Decoration) Decorations;

/* The first of that kind, or null. */
const Decoration *decoration_find(const Decorations *decorations, SpvDecoration kind);
/* The first literal of that, or UNSPECIFIED. */
int64_t decoration_value(const Decorations *decorations, SpvDecoration kind);
/* Adds what the vk::ext_decorate attributes in `list` ask for. */
void decorations_add_inline(Arena *arena, Decorations *decorations, const Attribute *list);

enum { UNSPECIFIED = -1 };

/* A variable at the module's scope, or a specialisation constant. */
typedef struct Global {
    const char *name; /* Its OpName: null for none, and empty for glslang's nameless blocks. */
    const char *block_name; /* The OpName of its block's type, if it is a block or a buffer. */
    const char *data_name;  /* The OpMemberName of a buffer's unsized array, or null. */
    /* A resource or arrays of one; the struct of a block; else the data as the source declares. */
    const Type *type;
    SourceLoc loc;
    SpvStorageClass storage;
    Layout layout; /* Of a block's or buffer's contents. */
    Majorness majorness;
    SpvImageFormat format;
    bool is_block;          /* A struct that is decorated Block or BufferBlock. */
    bool is_storage_buffer; /* BufferBlock, if its storage class is Uniform. */
    bool is_read_only;      /* No invocation can change it, so its loads are pure. */
    bool is_combined;       /* An image or sampler that shares its binding with its partner. */
    bool is_preserved;      /* Declared in the module even if nothing uses it. */
    bool is_spec_constant;  /* Then `source->initializer` is its default. */
    bool is_descriptor;     /* It has a set and a binding. */
    bool is_bound;          /* The source or an option chose those, or else they are 0. */
    bool is_reached;        /* Code that an entry point can reach names it. */
    /* As the source gives them, before any shift or automatic choice; or UNSPECIFIED. */
    int64_t declared_set, declared_binding;
    char register_letter; /* As `register` has them: 0 and UNSPECIFIED for what it lacks. */
    int64_t register_number, register_space;
    uint32_t vertex_count; /* Of a stage variable that is an array over vertices or primitives. */
    const char *semantic;  /* Of a stage variable, with its index; or null. */
    Decorations decorations;
    /* Of a structured buffer whose counter may be used: a block of one `Interface.counter_type`,
     * or arrays of it. */
    struct Global *counter;
    struct Global *lender;  /* The node output whose limit on records this one shares, or null. */
    const Variable *source; /* The variable or part that it stands for. May be null. */
    struct Inst *lowered;   /* The IR's. */
} Global;

/* Where a variable of the tree lives, unless it is a local, a plain parameter, static,
 * groupshared or in a `block`; it overrides the variable's kind. One of `global` and `parts` is
 * set, unless the variable is an empty struct. */
typedef struct Linkage {
    Global *global;
    /* It was split: a variable for each field or element, each with a `block` or a `linkage`. */
    Variables parts;
    /* An array of structs split by field, as a mesh shader's outputs are: `a[i].f` is `f[i]`. */
    bool parts_are_arrays;
    /* Only such a part can be a slice, an array of scalars within `global`: `a[i]` is
     * `global[i][offset]`, or with a `stride`, `global[i * stride + offset]`. */
    bool is_slice, is_negated; /* Negated on the way in. */
    uint32_t stride, offset;
} Linkage;

/* Null if it has none of its own. */
static inline Global *variable_global(const Variable *variable)
{
    return variable->linkage ? variable->linkage->global : NULL;
}

typedef struct {
    SpvExecutionMode mode;
    Words literals;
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
    bool is_node; /* A compute shader in a work graph. */
    SpvExecutionModel model;
    Function *source;          /* Renamed to "@name". */
    Function *patch_constants; /* A hull shader's. */
    /* Takes and returns nothing. It passes no argument for a parameter that has a `linkage`. */
    Function *wrapper;
    VEC(ExecutionMode) modes;
    SpvExecutionMode interlock; /* The mode to add if it uses a rasterizer-ordered view. */
    VEC(Global *) stage_variables;
    VEC(OutputStream) streams;
    /* An amplification shader's. DispatchMesh calls `store_payload`, if there is one, with its
     * last argument. Then it passes `payload`, which SPV_NV_mesh_shader does not have. */
    Function *store_payload;
    Global *payload;
} EntryPoint;

/* Null if it has none. One that inline SPIR-V asks for may lack its operands. */
const ExecutionMode *entry_point_find_mode(const EntryPoint *point, SpvExecutionMode mode);

typedef struct Interface {
    Tree *tree;
    VEC(EntryPoint *) entry_points;
    VEC(Function *) exports;
    VEC(Global *) globals;    /* Everything that the link step declared, in order. */
    Variable *loose_block;    /* The block of the uniforms that are in no cbuffer, or null. */
    const Type *counter_type; /* int or uint. */
    /* What the source asks for by name, in inline SPIR-V. */
    Words capabilities;
    Strings extensions;
    struct Linker *linker; /* Private. */
} Interface;

Interface *link_tree(Tree *tree);
/* Whether an entry point or an export may call `function`. */
bool interface_reaches(const Interface *interface, const Function *function);
/* A call of Append, Consume, IncrementCounter or DecrementCounter on a buffer. */
bool expr_steps_counter(const Expr *expr);
/* As in [shader("...")]. */
const char *stage_name(Stage stage);

/* Vulkan's VkDescriptorType. */
typedef enum {
    DESCRIPTOR_SAMPLER,
    DESCRIPTOR_COMBINED_IMAGE_SAMPLER,
    DESCRIPTOR_SAMPLED_IMAGE,
    DESCRIPTOR_STORAGE_IMAGE,
    DESCRIPTOR_UNIFORM_TEXEL_BUFFER,
    DESCRIPTOR_STORAGE_TEXEL_BUFFER,
    DESCRIPTOR_UNIFORM_BUFFER,
    DESCRIPTOR_STORAGE_BUFFER,
    DESCRIPTOR_INPUT_ATTACHMENT = 10,
    DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000,
} DescriptorType;

/* These are for a Global that has a binding. The count of an unbounded array is 0. */
DescriptorType global_descriptor_type(const Global *global);
uint32_t global_descriptor_count(const Global *global);
/* The letter of the registers that Direct3D has for its kind. */
char global_natural_register(const Global *global);
/* The unsized array inside a structured or byte-address buffer. */
const Type *buffer_data_type(Types *types, const Type *buffer);
/* A block's struct or a buffer's unsized array; null for any other Global. */
const Type *global_contents(Types *types, const Global *global);
/* A nameless block goes by the name of its type. */
const char *global_name(const Global *global);
/* How many locations a stage variable takes. */
uint32_t global_location_count(const Global *global);

/* For needs that only lowering finds. Each gives the same Global when asked again. */
Global *link_builtin_input(Interface *interface, SpvBuiltIn builtin, const Type *type);
Global *link_builtin_output(Interface *interface, SpvBuiltIn builtin, const Type *type);
/* The unsized array through which the sampler or resource heap is read as `resource`. */
Global *link_heap(Interface *interface, bool is_sampler, const Type *resource, SourceLoc loc);
/* The variable through which a ray payload, callable data or hit attributes of `type` pass. Those
 * that a shader sends out have a Location. */
Global *link_ray_data(Interface *interface, SpvStorageClass storage, const Type *type);

#endif

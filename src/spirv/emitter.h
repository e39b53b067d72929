/* What the parts of the emitter share.
 *
 * Functions are written first, and everything that they mention is declared at its first mention:
 * types, constants, variables, capabilities. The module is kept as one list of words for each of
 * its sections, which are joined at the end. */
#ifndef HLSLC_SPIRV_EMITTER_H
#define HLSLC_SPIRV_EMITTER_H

#include "ir/ir.h"
#include "spirv/grammar.h"

typedef uint32_t Id; /* 0 is none. */

/* Words as two arguments: `spirv_write(emitter, section, op, WORDS(id, offset))`. */
#define WORDS(...)                                                                                 \
    (const uint32_t[]){__VA_ARGS__},                                                               \
        (uint32_t)(sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
#define NO_WORDS NULL, 0

/* In the module's order. */
typedef enum {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_ENTRY_POINTS, /* After the memory model. */
    SECTION_MODES,
    SECTION_SOURCES,
    SECTION_NAMES,
    SECTION_PROCESSES,
    SECTION_DECORATIONS,
    SECTION_DECLARATIONS,
    SECTION_CODE,
    SECTION_COUNT
} Section;

typedef struct {
    uint32_t source_version; /* For OpSource; 0 for the shader model. */
    uint32_t image_depth;    /* Vulkan ignores it, but tools that read modules show it. */
    bool groups_quads;       /* Quad operations in compute ask for the layout of derivatives. */
    bool stores_enums_signed;
    bool widens_three_component_formats;
    bool narrows_min_precision_formats;
    bool declares_cube_arrays; /* With a capability, which no validator asks for. */
} EmitRules;

typedef struct Block Block;
typedef struct Form Form;
typedef struct Place Place;

/* Operations that an entry point's modes and checks depend on. */
typedef struct {
    const Inst *derivative;  /* The first operation that takes one, or null. */
    const Inst *mesh_counts; /* An OpSetMeshOutputsEXT, or null. */
    const Inst *output_read; /* A load from an Output, or null. */
    bool has_quad_operations;
} Features;

/* What a function mentions: an entry point's interface and modes follow from it. */
typedef struct Usage {
    Id id;
    VEC(Place *) variables;
    VEC(struct Usage *) callees;
    Features features;
    bool has_interlock, returns_non_uniform;
    const void *visitor; /* The last entry point that reached it. */
} Usage;

typedef struct {
    const GrammarEntry *entry;
    bool is_capability;
    SourceLoc loc;
} Need;

/* A phi's operand, which is filled in when its function is complete. */
typedef struct {
    uint32_t position;
    Inst *value;
} PhiOperand;

typedef struct {
    Compilation *compilation;
    const Options *options;
    const EmitRules *rules;
    Arena *arena;
    IrModule *module;
    Types *types;
    uint32_t version;

    Words sections[SECTION_COUNT];
    Words operands; /* A stack: finding one operand's id may write other instructions. */
    Id bound;
    Id glsl_set;
    Id heaps[2];  /* Of resources and of samplers. */
    Map declared; /* Types and constants, by their words. */
    Map forms;
    Map spec_constants;
    Map costly_structs, accessed_fields; /* See idle_members.c. */
    bool knows_accessed_fields;
    Map blocks;            /* By id. */
    Map deferred;          /* By Inst: see aggregates.c. */
    Map places;            /* By Inst, and those of variables by Global. */
    Map strings;           /* OpString and OpExtInstImport, by their text. */
    Map decorated;         /* Ids that have the NonUniform decoration. */
    Inst *non_uniform_tag; /* See non_uniform.c. */
    uint32_t non_uniform_count;
    bool all_non_uniform;
    VEC(Form *) unfinished_pointers;
    uint32_t struct_depth, global_count;
    VEC(Usage) usages; /* A function's `mark` is its index. */

    VEC(Need) needs;
    Words capabilities;
    Strings extensions;
    uint64_t seen_ops[128];
    bool has_vulkan_memory_model, has_physical_pointers;
    bool has_inline_spirv; /* Which the grammar may not describe. */

    /* The code being written. */
    IrFunction *function;
    Usage *usage;
    Block *block;
    SourceLoc loc;
    VEC(PhiOperand) phi_operands;
    struct DebugInfo *debug; /* Null unless the options ask for it. */
} Emitter;

static inline Id spirv_new_id(Emitter *emitter)
{
    return emitter->bound++;
}

static inline bool spirv_is_at_least(const Emitter *emitter, uint32_t minor_version)
{
    return emitter->version >= SPIRV_VERSION(1, minor_version);
}

/* writer.c: instructions as words. */

/* Abandons the compilation if `count` passes one of SPIR-V's universal limits. */
void spirv_check_limit(Emitter *emitter, uint32_t count, uint32_t limit, const char *what);

void spirv_write(Emitter *emitter, Section section, SpvOp op, const uint32_t *words,
                 uint32_t count);
/* Writes an instruction with a new result, and a type unless `type` is 0. */
Id spirv_define(Emitter *emitter, Section section, SpvOp op, Id type, const uint32_t *words,
                uint32_t count);
/* Defines a type or constant, unless an equal one with the same array stride exists. */
Id spirv_declare(Emitter *emitter, SpvOp op, Id type, const uint32_t *words, uint32_t count);
/* A stride that only the device knows: the caller decorates the array. */
#define STRIDE_OF_DESCRIPTOR UINT32_MAX
/* A runtime array if `length` is 0. */
Id spirv_declare_array(Emitter *emitter, Id element, Id length, uint32_t stride);
/* Maps from a pointer to the id that was made for it. An absent one gives 0. */
Id spirv_recall(const Map *map, const void *key);
Id spirv_remember(Emitter *emitter, Map *map, const void *key, Id id);
/* An OpString or an OpExtInstImport. */
Id spirv_declare_text(Emitter *emitter, SpvOp op, const char *text);

static inline Id spirv_compute(Emitter *emitter, SpvOp op, Id type, const uint32_t *words,
                               uint32_t count)
{
    return spirv_define(emitter, SECTION_CODE, op, type, words, count);
}

/* For lists of operands that WORDS cannot give. */
static inline void spirv_push(Emitter *emitter, uint32_t word)
{
    VEC_PUSH(emitter->arena, emitter->operands, word);
}

void spirv_push_bytes(Emitter *emitter, const char *text, size_t size);
void spirv_push_text(Emitter *emitter, const char *text);
/* These take the operands that were pushed since the stack held `base`, and pop them. */
void spirv_write_pushed(Emitter *emitter, Section section, SpvOp op, uint32_t base);
Id spirv_define_pushed(Emitter *emitter, Section section, SpvOp op, Id type, uint32_t base);
Id spirv_declare_pushed(Emitter *emitter, SpvOp op, Id type, uint32_t base);

/* decorations.c */

enum { NO_MEMBER = -1 };

void spirv_name(Emitter *emitter, Id target, int32_t member, const char *name);
/* `words` are the SpvDecoration and its literals. */
void spirv_decorate(Emitter *emitter, Id target, int32_t member, const uint32_t *words,
                    uint32_t count);
void spirv_decorate_non_uniform(Emitter *emitter, Id target);
void spirv_decorate_if_relaxed(Emitter *emitter, Id target, int32_t member, const Type *type);
void spirv_apply_decoration(Emitter *emitter, Id target, int32_t member,
                            const Decoration *decoration);
/* Applies the attributes of inline SPIR-V. With no target, only those that name needs. */
void spirv_apply_attributes(Emitter *emitter, Id target, int32_t member, const Attribute *list);

/* needs.c: capabilities and extensions. What the target lacks is reported at `emitter->loc`. */

void spirv_need(Emitter *emitter, SpirvKind kind, uint32_t value);
void spirv_need_capability(Emitter *emitter, SpvCapability capability);
void spirv_need_version(Emitter *emitter, const char *purpose, uint32_t minor_version);
void spirv_need_extension(Emitter *emitter, const char *name, const char *purpose);
/* What the opcode and the enumerants among the operands need. */
void spirv_need_instruction(Emitter *emitter, const Inst *inst);
/* For what the source asks for by name, which -fspv-extension does not restrict. */
void spirv_add_capability(Emitter *emitter, uint32_t capability);
void spirv_add_extension(Emitter *emitter, const char *name);

/* Whether the target and the options can provide it. */
bool spirv_allows_capability(const Emitter *emitter, uint32_t capability);
void spirv_check_extension_options(Emitter *emitter);
void spirv_write_needs(Emitter *emitter);

/* constants.c */

Id spirv_scalar(Emitter *emitter, ScalarKind kind, Scalar value);
Id spirv_uint(Emitter *emitter, uint32_t value);
/* The words of a number, as a constant or a case has them. */
void spirv_push_scalar(Emitter *emitter, ScalarKind kind, Scalar value);
/* Any interned instruction that is neither a place nor a literal. */
Id spirv_declare_interned(Emitter *emitter, Inst *inst);
/* An IR_ZERO or IR_UNDEFINED in any form. */
Id spirv_declare_blank(Emitter *emitter, const Inst *inst, const Form *form);
Id spirv_spec_constant(Emitter *emitter, Global *global);
Id spirv_constant_string(Emitter *emitter, const char *text);
/* An expression over constants and specialisation constants. */
Id spirv_constant_expression(Emitter *emitter, const Expr *expr);

/* operands.c */

Id spirv_find_value(Emitter *emitter, Inst *inst);

/* The id of any operand. A pointer or a resource is written here, where it is used. */
static inline Id spirv_value(Emitter *emitter, Inst *inst)
{
    return inst->mark ? inst->mark : spirv_find_value(emitter, inst);
}

/* The same, for an operand that is stored: a resource there only keeps its place. */
Id spirv_data(Emitter *emitter, Inst *inst);
/* Pushes the operands from `first` on: literals as they are, values as ids. */
void spirv_push_operands(Emitter *emitter, const Inst *inst, uint32_t first);
Id spirv_write_as_is(Emitter *emitter, const Inst *inst);
/* Writes the pushed operands as code, with a result unless `type` is null. */
Id spirv_finish(Emitter *emitter, SpvOp op, const Type *type, uint32_t base);

/* operations.c and functions.c */

Id spirv_write_operation(Emitter *emitter, Inst *inst);
void spirv_write_function(Emitter *emitter, IrFunction *function);

/* images.c */

bool spirv_is_image_op(IrOp op);
Id spirv_write_image_op(Emitter *emitter, Inst *inst);
Id spirv_sampled_image(Emitter *emitter, Inst *inst);

/* non_uniform.c */

void spirv_find_non_uniform(Emitter *emitter);
bool spirv_is_non_uniform(const Emitter *emitter, const Inst *inst);

/* interlock.c: the instruction before which a critical section must begin, or null. */

const Inst *spirv_find_critical_section(Emitter *emitter, const IrFunction *function);

/* entry_points.c */

void spirv_need_stages(Emitter *emitter);
void spirv_write_entry_point(Emitter *emitter, IrFunction *function);

/* renumber.c: numbers the ids in order of appearance, as an assembler does. */

void spirv_renumber(Arena *arena, Words *module);

#endif

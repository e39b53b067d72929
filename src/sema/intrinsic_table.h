/* The table of intrinsic functions and built-in methods, which the checker, the lowering and the
 * tree dump all read. */
#ifndef HLSLC_SEMA_INTRINSIC_TABLE_H
#define HLSLC_SEMA_INTRINSIC_TABLE_H

#include "ast/type.h"

typedef enum {
#define INTRINSIC(identifier, ...) INTRINSIC_##identifier,
#include "sema/intrinsics.def"
#undef INTRINSIC
    INTRINSIC_COUNT
} IntrinsicId;

typedef enum {
#define FORM(name, ...) FORM_##name,
#include "sema/intrinsic_forms.def"
#undef FORM
    FORM_COUNT
} Form;

/* A parameter is a Form with these. */
typedef enum {
    PARAMETER_FORM_MASK = 0xFF,
    PARAMETER_OPTIONAL = 1 << 8, /* The arguments may end before it. */
    /* Its argument is any writable lvalue to which the form's type converts. */
    PARAMETER_OUT = 1 << 9,
    PARAMETER_PLACE = 1 << 10,    /* A writable lvalue that is not converted. */
    PARAMETER_PASSIVE = 1 << 11,  /* Takes the generic scalar type without a say in it. */
    PARAMETER_CONSTANT = 1 << 12, /* Its argument becomes an EXPR_CONSTANT. */
} ParameterFlags;

/* The objects that have a method. */
typedef enum {
    OWNER_NONE,
    OWNER_IMAGE,
    OWNER_FILTERED,
    OWNER_COMPARED,
    OWNER_GATHERED,
    OWNER_ADDRESSED,
    OWNER_MULTISAMPLED,
    OWNER_SUBPASS,
    OWNER_STRUCTURED,
    OWNER_INDEXED,
    OWNER_COUNTED,
    OWNER_APPEND,
    OWNER_CONSUME,
    OWNER_BYTES,
    OWNER_WRITABLE_BYTES,
    OWNER_POINTER,
    OWNER_STREAM,
    OWNER_RAY_QUERY,
    OWNER_RECORDS,
    OWNER_GATHERED_INPUT,
    OWNER_SHARED_INPUT,
    OWNER_OUTPUT_RECORDS,
    OWNER_ANY_OUTPUT,
    OWNER_OUTPUT,
    OWNER_EMPTY_OUTPUT,
} IntrinsicOwner;

/* Rows that are lowered alike. */
typedef enum {
    GROUP_MATH,
    GROUP_DERIVATIVE,
    GROUP_ALGEBRA,
    GROUP_PACKED,
    GROUP_ATOMIC,
    GROUP_BARRIER, /* Its code is BarrierFlags. */
    GROUP_WAVE,
    GROUP_WAVE_REDUCE,
    GROUP_WAVE_SCAN,
    GROUP_QUAD,
    GROUP_STAGE,
    GROUP_RAY,
    GROUP_QUERY,
    GROUP_CANDIDATE,
    GROUP_COMMITTED,
    GROUP_DX9,
    GROUP_DX9_BIAS,
    GROUP_DX9_LEVEL,
    GROUP_DX9_PROJECTED,
    GROUP_SAMPLE,
    GROUP_GATHER,
    GROUP_IMAGE,
    GROUP_BUFFER,
    GROUP_BYTES_LOAD,
    GROUP_BYTES_STORE,
    GROUP_VULKAN,
    GROUP_NODE,
    GROUP_UNAVAILABLE, /* Valid HLSL that Vulkan cannot express. */
} IntrinsicGroup;

typedef enum {
    BARRIER_DEVICE_MEMORY = 1 << 0,
    BARRIER_GROUP_MEMORY = 1 << 1,
    BARRIER_SYNC = 1 << 2,
} BarrierFlags;

/* The second argument of `Barrier`. Its first has the two memory flags above. */
enum { BARRIER_GROUP_SYNC = 1, BARRIER_GROUP_SCOPE = 2, BARRIER_DEVICE_SCOPE = 4 };

/* The scalar types that a signature's generic one may be. */
typedef enum {
    DOMAIN_NONE,
    DOMAIN_ANY,
    DOMAIN_NUMBER,
    DOMAIN_REAL,
    DOMAIN_FLOAT, /* Any real but double. */
    DOMAIN_INTEGER,
    DOMAIN_INTEGER_32,
    DOMAIN_SIGNED,
    DOMAIN_UNSIGNED,
    DOMAIN_DOUBLE,
    DOMAIN_FLOAT_32,
    DOMAIN_32_BITS,
    DOMAIN_16_BITS,
    DOMAIN_ATOMIC,
    DOMAIN_EXCHANGEABLE,
    DOMAIN_COUNT
} IntrinsicDomain;

#define LOG10_OF_2 0.30102999566398120

enum { MAX_INTRINSIC_PARAMETERS = 8 };

typedef struct Intrinsic {
    char name[46];
    uint16_t id; /* IntrinsicId */
    uint16_t code;
    uint8_t owner; /* IntrinsicOwner */
    uint8_t group; /* IntrinsicGroup */
    /* The Operator that computes each component from the arguments' components, in the arguments'
     * scalar type; the result converts from that. OPERATOR_NONE if there is no such operator. */
    uint8_t fold;
    uint8_t domain; /* IntrinsicDomain */
    /* The result, then the parameters up to a FORM_VOID. A method's object is not among them. */
    uint16_t signature[1 + MAX_INTRINSIC_PARAMETERS + 1];
} Intrinsic;

extern const Intrinsic intrinsics[INTRINSIC_COUNT];

/* The first row of that name, which is a function's if there is such a function; or null. */
const Intrinsic *intrinsic_first(Name *name);
/* The next row with the name of `intrinsic`, or null. */
const Intrinsic *intrinsic_next(const Intrinsic *intrinsic, const Name *name);
bool intrinsic_is_method_of(const Intrinsic *intrinsic, const Type *object);
/* The first parameter from `parameter` on that `object`, which may be null, has a use for. */
const uint16_t *intrinsic_parameter(const uint16_t *parameter, const Type *object);

static inline Form parameter_form(uint16_t parameter)
{
    return (Form)(parameter & PARAMETER_FORM_MASK);
}

static inline bool image_is(const Type *image, ObjectFlags flags)
{
    return object_info[image->object].flags & flags;
}

/* The components of a direction in an image: a coordinate has one more if it is arrayed. */
uint32_t image_dimension_count(const Type *image);
/* The numbers that give its size, layers included. */
uint32_t image_size_count(const Type *image);
bool image_has_levels(const Type *image);

#endif

/* A generated compute shader, as a tree. It shares no code with the compiler, so that the two
 * cannot agree on a mistake. */
#ifndef HLSLC_TESTS_DIFFERENTIAL_PROGRAM_H
#define HLSLC_TESTS_DIFFERENTIAL_PROGRAM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum {
    INVOCATIONS = 4, /* Each has its own element of every writable buffer. */
    MAX_CELLS = 32,
    MAX_FIELDS = 4,
    MAX_CHILDREN = 24,
    MAX_PARAMETERS = 4,
    MAX_FUNCTIONS = 5,
    MAX_GLOBALS = 16,
    MAX_STRUCTS = 8,
    MAX_TYPES = 512,
};

/* In the order of the usual arithmetic conversions. */
typedef enum { BOOL, INT16, UINT16, INT, UINT, INT64, UINT64, FLOAT, DOUBLE, BASE_COUNT } Base;

/* Integers are extended by their sign. A handle is the index of its buffer. */
typedef union {
    uint64_t u;
    int64_t i;
    double f;
} Cell;

typedef enum { SCALAR, VECTOR, MATRIX, ARRAY, STRUCT, HANDLE, VOID } Shape;

typedef struct Type Type;
struct Type {
    Shape shape;
    Base base;
    uint32_t length; /* Its components, rows, elements or fields. */
    uint32_t size;   /* In cells. */
    const Type *element;
    const Type *fields[MAX_FIELDS];
    const char *majorness[MAX_FIELDS]; /* The keyword before each field, or null. */
    uint32_t number;                   /* In a struct's name. */
    bool holds_handle;
};

typedef enum {
    STORAGE_LOCAL,
    STORAGE_STATIC,
    STORAGE_GROUPSHARED,
    STORAGE_HANDLE,  /* The global that names a STORAGE_WRITABLE. */
    STORAGE_UNIFORM, /* From here on, each is a buffer. */
    STORAGE_READABLE,
    STORAGE_WRITABLE,
    STORAGE_RAW,
} Storage;

typedef enum { PASS_IN = 1, PASS_OUT = 2, PASS_INOUT = 3 } Passing;

typedef struct Node Node;

typedef struct {
    char name[16];
    const Type *type;
    Storage storage;
    Passing passing;
    bool is_const;
    bool is_reserved; /* Only the code that declares it may write it. */
    uint32_t binding, uses;
    Node *initializer; /* Of a static. */
    Cell *cells;       /* INVOCATIONS values. */
    Cell *contents;    /* What a buffer holds at the start. */
} Variable;

typedef struct {
    uint32_t number, parameter_count, uses;
    const Type *result;
    Variable *parameters[MAX_PARAMETERS];
    const Type *generic; /* The type that it spells `T`, if it is a template. */
    bool is_method;      /* Its first parameter is `this`. */
    const char *attribute;
    Node *body;
} Function;

typedef enum {
    ON_BOOL = 1 << BOOL,
    ON_INT = 1 << INT,
    ON_UINT = 1 << UINT,
    ON_SIGNED = 1 << INT16 | ON_INT | 1 << INT64,
    ON_INTEGERS = ON_SIGNED | 1 << UINT16 | ON_UINT | 1 << UINT64,
    ON_FLOAT = 1 << FLOAT,
    ON_FLOATS = ON_FLOAT | 1 << DOUBLE,
    ON_NUMBERS = ON_INTEGERS | ON_FLOATS,
} Bases;

typedef enum {
    FORM_PREFIX,
    FORM_INFIX,
    FORM_COMPARISON,
    FORM_FUNCTION,
    FORM_OTHER, /* A function whose types differ from one another. */
} Form;

typedef enum {
#define OPERATION(name, spelling, form, arity, bases, weight) OP_##name,
#include "operations.def"
#undef OPERATION
    OP_COUNT
} Operation;

typedef struct {
    const char *spelling;
    Form form;
    uint32_t arity, bases, weight;
} OperationInfo;

extern const OperationInfo operations[OP_COUNT];

typedef enum {
    NODE_CONSTANT, /* A scalar. */
    NODE_VARIABLE,
    NODE_FIELD,   /* Number `index` of its child. */
    NODE_INDEX,   /* sequence, index */
    NODE_ELEMENT, /* The invocation's element, through a handle. */
    NODE_SWIZZLE,
    NODE_OPERATION,
    NODE_CONVERT,
    NODE_CONSTRUCT,
    NODE_LIST,
    NODE_CHOICE, /* condition, if true, if false */
    NODE_COMMA,
    NODE_ASSIGN, /* place, value; with an `operation` if `is_compound`. */
    NODE_STEP,   /* `++` or `--`, by `operation`. */
    NODE_ATOMIC, /* place, value */
    NODE_CALL,
    NODE_BLOCK,   /* From here on, statements. An expression is one too. */
    NODE_DECLARE, /* `variable`, with an optional value. */
    NODE_IF,      /* condition, block, block */
    NODE_FOR,     /* condition, block, declaration, step */
    NODE_WHILE,   /* condition, block */
    NODE_DO,      /* condition, block */
    NODE_SWITCH,  /* selector, block of labels and statements */
    NODE_CASE,
    NODE_DEFAULT,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,
} NodeKind;

struct Node {
    NodeKind kind;
    Operation operation;
    const Type *type;
    Node *children[MAX_CHILDREN];
    uint32_t count, index;
    uint8_t components[4];
    Cell value;
    Variable *variable;
    Function *function;
    const char *attribute;
    bool is_compound, is_postfix;
    bool is_implicit; /* Leaves out a cast, or a template's argument, where the language allows. */
    bool is_place;    /* It is written, so no other kind of expression can stand for it. */
    bool is_needed;   /* The program does not compile without this statement. */
};

typedef enum { LAYOUT_DEFAULT, LAYOUT_GL, LAYOUT_DX, LAYOUT_SCALAR, LAYOUT_COUNT } Layout;

typedef struct {
    uint64_t seed, random;
    bool is_2021, is_row_major, has_wide_types, has_cbuffer, has_debug_info;
    Layout layout;
    Type *types[MAX_TYPES];
    const Type *structs[MAX_STRUCTS];
    Variable *globals[MAX_GLOBALS], *buffers[MAX_GLOBALS];
    Variable *invocation;
    Function *functions[MAX_FUNCTIONS]; /* The last is `main`. */
    uint32_t type_count, struct_count, global_count, buffer_count, function_count;
    struct Allocation *allocations;
} Program;

/* program.c */
void *program_allocate(Program *program, size_t size);
void program_free(Program *program);
uint32_t random_below(Program *program, uint32_t limit);
bool random_chance(Program *program, uint32_t percent);
Cell random_cell(Program *program, Base base);

const Type *type_void(Program *program);
const Type *type_scalar(Program *program, Base base);
/* A scalar if `length` is 1. */
const Type *type_vector(Program *program, Base base, uint32_t length);
const Type *type_matrix(Program *program, Base base, uint32_t rows, uint32_t columns);
const Type *type_array(Program *program, const Type *element, uint32_t length);
const Type *type_handle(Program *program, const Type *element);
const Type *type_rebased(Program *program, const Type *type, Base base);
const Type *type_part(const Type *type, uint32_t index);
uint32_t type_part_offset(const Type *type, uint32_t index);
const Type *type_of_cell(const Type *type, uint32_t cell);

Node *node_new(Program *program, NodeKind kind, const Type *type, Node *first, Node *second);
void node_add(Node *node, Node *child);
/* `value`, converted to each of the type's components. */
Node *node_constant(Program *program, const Type *type, int32_t value);
/* Sets `uses` of each variable and function that `main` reaches, and zeroes the others'. */
void program_count_uses(const Program *program);

static inline bool base_is(Base base, uint32_t bases)
{
    return bases >> base & 1;
}

static inline bool type_is_numeric(const Type *type)
{
    return type->shape <= MATRIX;
}

/* arithmetic.c: false where HLSL leaves the result open, or a device may round it. */
Cell cell_wrap(uint64_t bits, Base base);
bool cell_convert(Cell *cell, Base from, Base to);
bool cell_operate(Operation operation, Base base, const Cell *operands, Cell *result);

/* generate.c: `size` scales the number of statements. */
void program_generate(Program *program, uint64_t seed, uint32_t size);

/* interpret.c: leaves the results in the buffers' cells. Returns the first node whose effect is
 * not defined, or null. */
Node *program_interpret(const Program *program);

/* print.c */
void program_print(const Program *program, FILE *file);

/* layout.c: the byte offset of each cell of one element. Returns the stride. */
uint32_t layout_buffer(const Program *program, const Variable *buffer, uint32_t *offsets);

/* reduce.c: makes the program as small as it can while it stays defined and `still_fails`. */
void program_reduce(Program *program, bool (*still_fails)(const Program *, void *), void *context);

#endif

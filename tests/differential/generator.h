/* What the generators of declarations, statements and expressions share. */
#ifndef HLSLC_TESTS_DIFFERENTIAL_GENERATOR_H
#define HLSLC_TESTS_DIFFERENTIAL_GENERATOR_H

#include "program.h"

enum { MAX_SCOPE = 256 };

typedef struct {
    Program *program;
    Function *function; /* Null in a static's initialiser. */
    Variable *scope[MAX_SCOPE];
    Variable *checksum, *raw;
    uint32_t scope_count, name_count;
    uint32_t budget;          /* The statements that this function may still have. */
    uint32_t calls;           /* The calls that it may still make. */
    uint32_t loops, switches; /* Around the current statement. */
    bool is_pure;             /* The function writes no global, so that its calls seldom race. */
} Generator;

/* C leaves the order of a call's arguments open, and a seed must give one program everywhere: no
 * call may have two arguments that draw random numbers. */
static inline uint32_t below(Generator *generator, uint32_t limit)
{
    return random_below(generator->program, limit);
}

static inline bool chance(Generator *generator, uint32_t percent)
{
    return random_chance(generator->program, percent);
}

/* generate.c */
Base generate_base(Generator *generator, uint32_t bases);
const Type *generate_numeric_type(Generator *generator, uint32_t bases);
const Type *generate_type(Generator *generator);
/* It is not in scope until it is revealed. */
Variable *variable_new(Generator *generator, const char *prefix, const Type *type);
void variable_reveal(Generator *generator, Variable *variable);

/* expression.c */
Node *node_variable(Generator *generator, Variable *variable);
Node *node_operation(Generator *generator, Operation operation, Node *left, Node *right);
/* `left`, operated on with a constant. */
Node *node_with_constant(Generator *generator, Operation operation, Node *left, int32_t right);
Node *node_assign(Generator *generator, Node *place, Node *value);
Node *node_step(Generator *generator, Operation operation, Node *place);
Node *generate_conversion(Generator *generator, Node *value, const Type *type);
Node *generate_part(Generator *generator, Node *whole, uint32_t depth, bool writes);
/* One scalar within `value`, at constant indices. */
Node *generate_fixed_scalar(Generator *generator, Node *value);
/* Of `type` if that is not null. Null if none is found. */
Node *generate_place(Generator *generator, const Type *type, uint32_t depth, bool writes);
Node *generate_value(Generator *generator, const Type *type, uint32_t depth);
Node *generate_initializer(Generator *generator, const Type *type, uint32_t depth);
/* Null if nothing can be written, or called. */
Node *generate_update(Generator *generator, const Type *type, uint32_t depth);
Node *generate_call(Generator *generator, uint32_t depth);

/* statement.c */
void generate_body(Generator *generator, Function *function, bool is_main);

#endif

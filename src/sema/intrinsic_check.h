/* What the files that check calls of intrinsics share. */
#ifndef HLSLC_SEMA_INTRINSIC_CHECK_H
#define HLSLC_SEMA_INTRINSIC_CHECK_H

#include "sema/intrinsic.h"

typedef struct {
    /* An argument outside a domain that forbids conversion is an error, and is not converted. */
    bool strict_domains;
    bool samplers_must_match; /* A comparison needs a SamplerComparisonState, and nothing else. */
    bool samples_integers;
    bool adds_floats_atomically;
    bool stores_uints; /* A Store with no template argument converts its number to one uint. */
    /* `sign`, `countbits` and the `firstbit` pair give their argument's type. */
    bool results_follow_arguments;
    bool compares_whole_vectors; /* WaveActiveAllEqual gives one bool. */
} IntrinsicRules;

/* A call on its way to becoming an EXPR_INTRINSIC. */
typedef struct {
    Sema *sema;
    const IntrinsicRules *rules;
    const Call *call;
    const Intrinsic *intrinsic;
    const Type *object; /* The method's, or the image that a Direct3D 9 function samples. */
    Expr **arguments;   /* Without the object. They are converted in place. */
    uint32_t count;
    ScalarKind scalar; /* The signature's generic scalar type. */
    const Type *shape; /* A type with the signature's generic shape. */
    const Type *data;  /* What FORM_DATA stands for, once it is known. */
} Match;

/* Reports a problem with the call as a whole, and gives the error type. */
RARELY_CALLED const Type *match_error(Match *match, const char *format, ...) PRINTF_LIKE(2);
/* Reports that an argument is not what `expected` describes, and gives the error type. */
const Type *match_reject(Match *match, uint32_t index, const char *expected);
/* Checks an argument to which a value of `type` will be stored. */
bool match_output(Match *match, uint32_t index, const Type *type);

/* The form's type if no argument has a say in it; else null. */
const Type *match_fixed_type(const Match *match, Form form);
/* Adds the row's signature to the last error. */
void note_signature(const Match *match);

/* Each of these converts the arguments and gives the result's type, or the error type. */
const Type *match_signature(Match *match);
const Type *match_mul(Match *match);
/* As `match_signature`, with whatever rules the row has beyond its signature. */
const Type *match_intrinsic(Match *match);

/* Whether the row's operator can work on literals without giving them a type. */
bool intrinsic_folds_literals(const Match *match);
/* The call's value as a constant of `type`, or null. */
Expr *intrinsic_fold(const Match *match, const Type *type);

#endif

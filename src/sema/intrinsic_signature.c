/* Matches arguments to a row's signature. One walk deduces the generic scalar type and shape from
 * the arguments; a second gives each parameter its type and converts its argument. */
#include "sema/intrinsic_check.h"

enum { SCALAR_GENERIC = SCALAR_KIND_COUNT, SCALAR_OTHER };

typedef enum {
    SHAPE_ANY,
    SHAPE_VECTOR, /* Or a scalar. */
    SHAPE_MATRIX,
    SHAPE_SQUARE,
    SHAPE_TRANSPOSED,
    SHAPE_FIXED, /* The shapes before this one are generic; those after it are the image's. */
    SHAPE_DIMENSIONS,
    SHAPE_COORDINATE,
    SHAPE_LOCATION,
} Shape;

typedef struct {
    uint8_t scalar; /* ScalarKind, SCALAR_GENERIC or SCALAR_OTHER */
    uint8_t shape, rows, columns;
} FormInfo;

static const FormInfo forms[FORM_COUNT] = {
#define FORM(name, scalar, shape, rows, columns, words)                                            \
    {SCALAR_##scalar, SHAPE_##shape, rows, columns},
#include "sema/intrinsic_forms.def"
#undef FORM
};

#define BIT(kind) (1U << SCALAR_##kind)
enum {
    FLOATS = BIT(FLOAT16) | BIT(FLOAT) | BIT(HALF) | BIT(MIN10FLOAT) | BIT(MIN16FLOAT),
    SHORTS = BIT(INT16) | BIT(UINT16),
    WORDS = BIT(INT) | BIT(UINT),
    LONGS = BIT(INT64) | BIT(UINT64),
    INTEGERS = SHORTS | WORDS | LONGS | BIT(MIN12INT) | BIT(MIN16INT) | BIT(MIN16UINT),
    NUMBERS = FLOATS | BIT(DOUBLE) | INTEGERS,
};

typedef struct {
    uint32_t members;
    uint8_t fallback; /* What any other type converts to. */
    char only[30];    /* Set if no other type may convert: the members, in words. */
} Domain;

static const Domain domains[DOMAIN_COUNT] = {
    [DOMAIN_ANY] = {NUMBERS | BIT(BOOL), SCALAR_FLOAT, ""},
    [DOMAIN_NUMBER] = {NUMBERS, SCALAR_FLOAT, ""},
    [DOMAIN_REAL] = {FLOATS | BIT(DOUBLE), SCALAR_FLOAT, ""},
    [DOMAIN_FLOAT] = {FLOATS, SCALAR_FLOAT, ""},
    [DOMAIN_INTEGER] = {INTEGERS, SCALAR_INT, ""},
    [DOMAIN_INTEGER_32] = {WORDS, SCALAR_INT, ""},
    [DOMAIN_SIGNED] = {BIT(INT16) | BIT(INT), SCALAR_INT, "a signed integer"},
    [DOMAIN_UNSIGNED] = {BIT(UINT) | BIT(UINT64), SCALAR_UINT, "an unsigned integer"},
    [DOMAIN_DOUBLE] = {BIT(DOUBLE), SCALAR_DOUBLE, "a double"},
    [DOMAIN_FLOAT_32] = {BIT(FLOAT), SCALAR_FLOAT, "a float"},
    [DOMAIN_32_BITS] = {WORDS | BIT(FLOAT) | BIT(HALF), SCALAR_FLOAT, "a 32-bit number"},
    [DOMAIN_16_BITS] = {SHORTS | BIT(FLOAT16), SCALAR_FLOAT16, "a 16-bit number"},
    [DOMAIN_ATOMIC] = {WORDS | LONGS, SCALAR_UINT, "a 32-bit or 64-bit integer"},
    [DOMAIN_EXCHANGEABLE] = {WORDS | LONGS | BIT(FLOAT), SCALAR_UINT, "an integer or a float"},
};

const Type *match_error(Match *match, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(match->sema->arena, format, arguments);
    va_end(arguments);
    return sema_error(match->sema, match->call->loc, "%s", message)->type;
}

const Type *match_reject(Match *match, uint32_t index, const char *expected)
{
    const Expr *argument = match->arguments[index];
    return sema_error(match->sema, argument->loc, "argument %u of '%s' must be %s, not '%s'",
                      index + 1, match->intrinsic->name, expected,
                      type_name(match->sema->arena, argument->type))
        ->type;
}

static bool reject(Match *match, uint32_t index, const char *expected)
{
    match_reject(match, index, expected);
    return false;
}

static bool has_member(const Domain *domain, ScalarKind scalar)
{
    return domain->members >> scalar & 1;
}

/* The type for arguments that are all literals. An integer whose type the result does not take is
 * a pattern of bits: unsigned unless it is negative. */
static ScalarKind settle_literals(Match *match, const Domain *domain, const Expr *argument)
{
    bool is_integer = match->scalar == SCALAR_LITERAL_INT && domain->members & INTEGERS;
    bool result_is_generic = forms[match->intrinsic->signature[0]].scalar == SCALAR_GENERIC;
    bool suits_literals =
        is_integer || (match->scalar == SCALAR_LITERAL_FLOAT && domain->members & FLOATS);
    if (match->intrinsic->id == INTRINSIC_SELECT ||
        (result_is_generic && suits_literals && intrinsic_folds_literals(match)))
        return match->scalar;

    ScalarKind scalar = is_integer ? SCALAR_INT : SCALAR_FLOAT;
    if (is_integer && argument->kind == EXPR_CONSTANT) {
        int64_t value = argument->scalars[0].i;
        if (value < INT32_MIN || value > UINT32_MAX)
            scalar = SCALAR_INT64;
        else if (value > INT32_MAX || (value >= 0 && !result_is_generic))
            scalar = SCALAR_UINT;
    }
    if (has_member(domain, scalar))
        return scalar;
    if (is_integer && has_member(domain, SCALAR_UINT16))
        return SCALAR_UINT16;
    return is_integer && has_member(domain, SCALAR_UINT) ? SCALAR_UINT : domain->fallback;
}

/* Brings the generic scalar type into the row's domain. Argument `index` had a say in it. */
static bool fit_domain(Match *match, uint32_t index, bool is_place)
{
    const Domain *domain = &domains[match->intrinsic->domain];
    if (match->scalar == SCALAR_INT8_PACKED || match->scalar == SCALAR_UINT8_PACKED)
        match->scalar = SCALAR_UINT;
    if (has_member(domain, match->scalar))
        return true;
    if (scalar_is_literal(match->scalar)) {
        match->scalar = settle_literals(match, domain, match->arguments[index]);
        return true;
    }
    if (match->scalar == SCALAR_FLOAT && match->intrinsic->id == INTRINSIC_INTERLOCKED_ADD &&
        match->rules->adds_floats_atomically)
        return true;
    if (is_place || (domain->only[0] && match->rules->strict_domains))
        return reject(match, index, domain->only);
    const ScalarInfo *info = &scalar_info[match->scalar];
    if (has_member(domain, info->stored_as))
        match->scalar = info->stored_as;
    else if (!info->is_float && domain->only[0] && has_member(domain, SCALAR_UINT))
        match->scalar = SCALAR_INT;
    else
        match->scalar = domain->fallback;
    return true;
}

static bool deduce_shape(Match *match, uint32_t index, Shape shape)
{
    Types *types = match->sema->types;
    const Type *type = match->arguments[index]->type;
    if (type->kind == TYPE_ENUM)
        type = type_scalar(types, type->scalar);
    if (shape == SHAPE_VECTOR && type->kind == TYPE_MATRIX) {
        if (type->rows > 1 && type->columns > 1)
            return reject(match, index, "a vector");
        type = type_vector(types, type->scalar, type->components);
    } else if (shape == SHAPE_MATRIX || shape == SHAPE_SQUARE) {
        if (type->kind == TYPE_VECTOR && type->columns > 1)
            return reject(match, index, "a matrix");
        uint32_t side = type->rows < type->columns ? type->rows : type->columns;
        type = shape == SHAPE_SQUARE ? type_matrix(types, type->scalar, side, side)
                                     : type_matrix(types, type->scalar, type->rows, type->columns);
    }
    if (match->shape && match->shape != type)
        type = sema_common_type(match->sema, match->shape, type);
    match->shape = type;
    return type || reject(match, index, "of a shape that suits the other arguments");
}

static bool deduce(Match *match)
{
    const uint16_t *parameter = match->intrinsic->signature;
    uint32_t decider = UINT32_MAX;
    for (uint32_t i = 0; i < match->count && parameter_form(*parameter) != FORM_REST; i++) {
        parameter = intrinsic_parameter(parameter + 1, match->object);
        FormInfo form = forms[parameter_form(*parameter)];
        if ((form.scalar != SCALAR_GENERIC && form.shape >= SHAPE_FIXED) ||
            *parameter & (PARAMETER_OUT | PARAMETER_PASSIVE))
            continue;
        const Type *type = match->arguments[i]->type;
        if (!type_has_scalars(type))
            return reject(match, i, "a scalar, a vector or a matrix");
        if (form.shape < SHAPE_FIXED && !deduce_shape(match, i, form.shape))
            return false;
        if (form.scalar != SCALAR_GENERIC)
            continue;
        if (decider == UINT32_MAX) {
            decider = i;
            match->scalar = type->scalar;
        } else if (match->scalar != type->scalar) {
            match->scalar = sema_common_scalar(match->scalar, type->scalar);
        }
    }
    return decider == UINT32_MAX ||
           fit_domain(match, decider, match->intrinsic->signature[1] & PARAMETER_PLACE);
}

static const Type *numeric_type(const Match *match, FormInfo form)
{
    Types *types = match->sema->types;
    ScalarKind scalar = form.scalar == SCALAR_GENERIC ? match->scalar : (ScalarKind)form.scalar;
    if (form.shape == SHAPE_TRANSPOSED)
        return type_matrix(types, scalar, match->shape->columns, match->shape->rows);
    if (form.shape < SHAPE_FIXED)
        return type_with_scalar(types, match->shape, scalar);
    if (form.shape == SHAPE_FIXED)
        return form.rows > 1 ? type_matrix(types, scalar, form.rows, form.columns)
                             : type_scalar_or_vector(types, scalar, form.columns);
    uint32_t size = image_dimension_count(match->object);
    size += form.shape >= SHAPE_COORDINATE && image_is(match->object, OBJECT_IS_ARRAYED);
    size += form.shape == SHAPE_LOCATION && image_has_levels(match->object);
    return type_scalar_or_vector(types, scalar, size);
}

/* Null for a form that only constrains its argument. */
static const Type *form_type(const Match *match, Form form)
{
    Sema *sema = match->sema;
    switch (form) {
    case FORM_VOID:
        return sema->types->void_type;
    case FORM_ELEMENT:
        return match->object->element;
    case FORM_RECORDS:
        return type_intern(sema->types, (Type){.kind = TYPE_OBJECT,
                                               .object = match->intrinsic->code == SpvScopeWorkgroup
                                                             ? OBJECT_GROUP_OUTPUT_RECORDS
                                                             : OBJECT_THREAD_OUTPUT_RECORDS,
                                               .element = match->object->element});
    case FORM_GATHERED:
        return type_vector(sema->types, image_texel_scalar(match->object), 4);
    case FORM_DATA:
        return match->data;
    case FORM_RAY:
        return sema_builtin_type(sema, names_intern_string(&sema->compilation->names, "RayDesc"));
    default:
        return forms[form].scalar == SCALAR_OTHER ? NULL : numeric_type(match, forms[form]);
    }
}

const Type *match_fixed_type(const Match *match, Form form)
{
    bool is_generic = forms[form].scalar == SCALAR_GENERIC || forms[form].shape < SHAPE_FIXED;
    bool lacks_image = forms[form].shape > SHAPE_FIXED && !match->object;
    return is_generic || lacks_image || form == FORM_DATA ? NULL : form_type(match, form);
}

/* An element of a descriptor heap becomes whatever is asked of it. */
static bool require_object(Match *match, uint32_t index, ObjectKind kind)
{
    Expr **argument = &match->arguments[index];
    const Type *type = (*argument)->type;
    if (type_is_object_of(type, CLASS_HEAP)) {
        Type wanted = {.kind = TYPE_OBJECT, .object = (uint8_t)kind};
        *argument = sema_convert(match->sema, *argument, type_intern(match->sema->types, wanted));
        return true;
    }
    if (type->kind == TYPE_OBJECT && type->object == kind)
        return true;
    return reject(match, index, arena_format(match->sema->arena, "a %s", object_info[kind].name));
}

static bool check_constraint(Match *match, uint32_t index, Form form)
{
    const Type *type = match->arguments[index]->type;
    switch (form) {
    case FORM_SAMPLER:
    case FORM_COMPARER:
    case FORM_ANY_SAMPLER:
        if (type_is_object_of(type, CLASS_SAMPLER) &&
            (form == FORM_ANY_SAMPLER ||
             (form == FORM_SAMPLER && !match->rules->samplers_must_match)))
            return true;
        return require_object(match, index,
                              form == FORM_COMPARER ? OBJECT_COMPARISON_SAMPLER : OBJECT_SAMPLER);
    case FORM_SCENE:
        return require_object(match, index, OBJECT_ACCELERATION_STRUCTURE);
    case FORM_STRUCT:
        return type->kind == TYPE_STRUCT || reject(match, index, "a struct");
    case FORM_STRING:
        return type->kind == TYPE_STRING || reject(match, index, "a string");
    default:
        match->arguments[index] = sema_settle(match->sema, match->arguments[index]);
        return type->kind != TYPE_VOID || reject(match, index, "a value");
    }
}

bool match_output(Match *match, uint32_t index, const Type *type)
{
    Sema *sema = match->sema;
    const Expr *argument = match->arguments[index];
    if (!sema_require_writable(sema, argument))
        return false;
    return sema_conversion_cost(sema, type, argument->type) != CONVERSION_IMPOSSIBLE ||
           reject(match, index,
                  arena_format(sema->arena, "able to hold a '%s'", type_name(sema->arena, type)));
}

static bool make_constant(Match *match, uint32_t index)
{
    Expr *argument = match->arguments[index];
    if (expr_is_error(argument))
        return false;
    Expr *constant = sema_evaluate(match->sema, argument);
    if (constant && constant->type->components == 1 &&
        !scalar_info[constant->type->scalar].is_float) {
        match->arguments[index] = constant;
        return true;
    }
    sema_error(match->sema, argument->loc, "argument %u of '%s' must be a constant integer",
               index + 1, match->intrinsic->name);
    return false;
}

static bool pass_argument(Match *match, uint32_t index, uint16_t parameter)
{
    Expr **argument = &match->arguments[index];
    Form form = parameter_form(parameter);
    const Type *type = form_type(match, form);
    if (parameter & PARAMETER_OUT)
        return match_output(match, index, type);
    if (parameter & PARAMETER_PLACE) {
        if (type && (*argument)->type->components != 1)
            return reject(match, index, "a scalar");
        return (type || check_constraint(match, index, form)) &&
               sema_require_writable(match->sema, *argument);
    }
    if (type)
        *argument = sema_convert(match->sema, *argument, type);
    else if (!check_constraint(match, index, form))
        return false;
    return !(parameter & PARAMETER_CONSTANT) || make_constant(match, index);
}

const Type *match_signature(Match *match)
{
    if (!deduce(match))
        return match->sema->types->error;
    const uint16_t *parameter = match->intrinsic->signature;
    for (uint32_t i = 0; i < match->count; i++) {
        if (parameter_form(*parameter) != FORM_REST)
            parameter = intrinsic_parameter(parameter + 1, match->object);
        if (!pass_argument(match, i, *parameter))
            return match->sema->types->error;
    }
    return form_type(match, parameter_form(match->intrinsic->signature[0]));
}

/* A vector is a row on the left and a column on the right. Where the inner sizes differ, the
 * larger is truncated. */
static const Type *product_type(Match *match, const Type **left, const Type **right)
{
    Types *types = match->sema->types;
    ScalarKind scalar = match->scalar;
    bool left_is_matrix = (*left)->kind == TYPE_MATRIX;
    bool right_is_matrix = (*right)->kind == TYPE_MATRIX;
    uint32_t rows = (*left)->rows, columns = right_is_matrix ? (*right)->columns : 1;
    uint32_t left_inner = (*left)->columns;
    uint32_t right_inner = right_is_matrix ? (*right)->rows : (*right)->columns;
    bool differ = left_inner != right_inner;
    if ((*left)->kind == TYPE_SCALAR || ((*left)->components == 1 && differ)) {
        *left = type_scalar(types, scalar);
        return *right;
    }
    if ((*right)->kind == TYPE_SCALAR || ((*right)->components == 1 && differ)) {
        *right = type_scalar(types, scalar);
        return *left;
    }
    uint32_t inner = left_inner < right_inner ? left_inner : right_inner;
    const Type *vector = type_vector(types, scalar, inner);
    *left = left_is_matrix ? type_matrix(types, scalar, rows, inner) : vector;
    *right = right_is_matrix ? type_matrix(types, scalar, inner, columns) : vector;
    if (left_is_matrix && right_is_matrix)
        return type_matrix(types, scalar, rows, columns);
    return left_is_matrix || right_is_matrix ? type_vector(types, scalar, rows * columns)
                                             : type_scalar(types, scalar);
}

const Type *match_mul(Match *match)
{
    Sema *sema = match->sema;
    const Type *sides[2];
    for (uint32_t i = 0; i < 2; i++) {
        const Type *type = match->arguments[i]->type;
        if (!type_has_scalars(type))
            return match_reject(match, i, "a scalar, a vector or a matrix");
        sides[i] = type->kind == TYPE_ENUM ? type_scalar(sema->types, type->scalar) : type;
    }
    match->scalar = sema_common_scalar(sides[0]->scalar, sides[1]->scalar);
    fit_domain(match, 0, false);
    for (uint32_t i = 0; i < 2; i++)
        sides[i] = type_with_scalar(sema->types, sides[i], match->scalar);
    const Type *result = product_type(match, &sides[0], &sides[1]);
    for (uint32_t i = 0; i < 2; i++)
        match->arguments[i] = sema_convert(sema, match->arguments[i], sides[i]);
    return result;
}

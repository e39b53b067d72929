/* The intrinsics on whole vectors and matrices. An HLSL row is a SPIR-V column, so a product's
 * operands change places. SPIR-V has only float matrices, with two rows and columns or more; all
 * other products are sums of scaled rows. */
#include "lower/intrinsic.h"

static bool is_float(const Type *type)
{
    return scalar_info[type->scalar].is_float;
}

static Inst *dot(const Use *use, Inst *left, Inst *right)
{
    if (left->type->kind == TYPE_VECTOR && is_float(left->type))
        return EMIT(use, SpvOpDot, use_type(use, use->type->scalar, 1), left, right);
    return use_reduce(use, OPERATOR_ADD, use_operate(use, OPERATOR_MULTIPLY, left, right));
}

static Inst *scale(const Use *use, Inst *value, const Type *type, Inst *factor)
{
    if (is_float(type) && type->components > 1)
        return EMIT(use, type_has_rows(type) ? SpvOpMatrixTimesScalar : SpvOpVectorTimesScalar,
                    type, value, factor);
    return lower_operator(use->lowering, OPERATOR_MULTIPLY, type, value,
                          lower_convert(use->lowering, factor, factor->type, type));
}

/* Any operand of a product, as a grid. */
typedef struct {
    Inst *value;
    uint32_t rows, columns;
} Grid;

static Inst *grid_row(const Use *use, Grid grid, uint32_t row)
{
    return grid.rows == 1 ? grid.value : ir_extract(use->builder, grid.value, row);
}

/* A row of `grid.rows` components, times the grid. */
static Inst *row_times(const Use *use, Inst *row, Grid grid)
{
    if (grid.columns == 1)
        return dot(use, row, grid.value);
    const Type *type = use_type(use, use->type->scalar, grid.columns);
    if (grid.value->type->kind == TYPE_MATRIX)
        return EMIT(use, SpvOpMatrixTimesVector, type, grid.value, row);
    Inst *sum = NULL;
    for (uint32_t i = 0; i < grid.rows; i++) {
        Inst *term = scale(use, grid_row(use, grid, i), type, use_component(use, row, i));
        sum = sum ? use_operate(use, OPERATOR_ADD, sum, term) : term;
    }
    return sum;
}

static Inst *lower_mul(const Use *use)
{
    const Type *left_type = use->subject, *right_type = use->arguments[1]->type;
    Grid left = {use->values[0], left_type->rows, left_type->columns};
    Grid right = {use->values[1], right_type->rows, right_type->columns};
    if (left_type->kind == TYPE_SCALAR)
        return scale(use, right.value, use->type, left.value);
    if (right_type->kind == TYPE_SCALAR)
        return scale(use, left.value, use->type, right.value);
    if (right_type->kind == TYPE_VECTOR)
        right = (Grid){right.value, right.columns, 1};

    if (left.value->type->kind == TYPE_MATRIX)
        return EMIT(use, right.columns == 1 ? SpvOpVectorTimesMatrix : SpvOpMatrixTimesMatrix,
                    use->type, right.value, left.value);
    Inst *rows[4] = {0};
    for (uint32_t r = 0; r < left.rows; r++)
        rows[r] = row_times(use, grid_row(use, left, r), right);
    return left.rows == 1 ? rows[0] : ir_construct(use->builder, use->type, rows, left.rows);
}

static Inst *lower_transpose(const Use *use)
{
    const Type *type = use->subject;
    if (!type_has_rows(type))
        return use->values[0];
    if (is_float(type))
        return use_forward(use, SpvOpTranspose);
    Insts scalars = {0};
    lower_flatten(use->lowering, use->values[0], type, &scalars);
    Inst *moved[16];
    VEC_EACH (i, scalars)
        moved[i % type->columns * type->rows + i / type->columns] = scalars.items[i];
    return lower_assemble(use->lowering, use->type, moved);
}

static Inst *lower_dst(const Use *use)
{
    Inst *a = use->values[0], *b = use->values[1];
    Inst *one = use_number(use, a->type->element, 1);
    Inst *y = use_component(use, use_operate(use, OPERATOR_MULTIPLY, a, b), 1);
    Inst *z = use_component(use, a, 2);
    return use_vector(use, OPERANDS(one, y, z, use_component(use, b, 3)));
}

/* (ambient, diffuse, specular, 1) from n.l, n.h and the specular exponent. */
static Inst *lower_lit(const Use *use)
{
    const Type *type = use->subject;
    Inst *const *values = use->values;
    Inst *zero = use_number(use, type, 0), *one = use_number(use, type, 1);
    Inst *diffuse = EMIT(use, IR_GLSL(FMax), type, values[0], zero);
    Inst *least = EMIT(use, IR_GLSL(FMin), type, values[0], values[1]);
    Inst *is_unlit = use_operate(use, OPERATOR_LESS, least, zero);
    Inst *power = EMIT(use, IR_GLSL(Pow), type, values[1], values[2]);
    Inst *specular = ir_select(use->builder, is_unlit, zero, power);
    return use_vector(use, OPERANDS(one, diffuse, specular, one));
}

Inst *lower_algebra(Use *use)
{
    switch (use->row->id) {
    case INTRINSIC_ALL:
    case INTRINSIC_ANY:
        return use_test(use, use->row->code, use->values[0], use->subject);
    case INTRINSIC_DOT:
        return dot(use, use->values[0], use->values[1]);
    case INTRINSIC_MUL:
        return lower_mul(use);
    case INTRINSIC_TRANSPOSE:
        return lower_transpose(use);
    case INTRINSIC_DST:
        return lower_dst(use);
    case INTRINSIC_LIT:
        return lower_lit(use);
    default:
        if (use->row->id == INTRINSIC_DETERMINANT && use->subject->components == 1)
            return use->values[0];
        return use_forward(use, (IrOp)(IR_FIRST_GLSL + use->row->code));
    }
}

/* OpenGL's numbers for types, which glslang's reflection prints. */
#include "reflect/gl_type.h"

#include "sema/intrinsic_table.h"

static uint32_t image_type(const Type *type, bool is_shadow)
{
    /* By shape, for floats, ints and uints. The images of each scalar are numbered in a row. */
    static const uint16_t samplers[][3] = {
        {0x8B5D, 0x8DC9, 0x8DD1}, /* 1D */
        {0x8B5E, 0x8DCA, 0x8DD2}, /* 2D */
        {0x8B5F, 0x8DCB, 0x8DD3}, /* 3D */
        {0x8B63, 0x8DCD, 0x8DD5}, /* Rectangle */
        {0x8B60, 0x8DCC, 0x8DD4}, /* Cube */
        {0x8DC2, 0x8DD0, 0x8DD8}, /* Buffer */
        {0x8DC0, 0x8DCE, 0x8DD6}, /* 1D array */
        {0x8DC1, 0x8DCF, 0x8DD7}, /* 2D array */
        {0x900C, 0x900E, 0x900F}, /* Cube array */
        {0x9108, 0x9109, 0x910A}, /* Multisampled */
        {0x910B, 0x910C, 0x910D}, /* Multisampled array */
    };
    enum { GL_IMAGE_1D = 0x904C, MULTISAMPLED = 9 };
    static const uint16_t shadow_samplers[MULTISAMPLED] = {0x8B61, 0x8B62, 0,      0x8B64, 0x8DC5,
                                                           0,      0x8DC3, 0x8DC4, 0x900D};
    static const uint8_t shapes[][2] = {[SpvDim1D] = {0, 6},
                                        [SpvDim2D] = {1, 7},
                                        [SpvDim3D] = {2, 2},
                                        [SpvDimCube] = {4, 8},
                                        [SpvDimBuffer] = {5, 5}};
    const ObjectInfo *info = &object_info[type->object];
    if (info->dimension >= COUNT_OF(shapes))
        return 0;
    bool is_arrayed = info->flags & OBJECT_IS_ARRAYED;
    uint32_t shape = info->flags & OBJECT_IS_MULTISAMPLED ? MULTISAMPLED + (uint32_t)is_arrayed
                                                          : shapes[info->dimension][is_arrayed];
    const ScalarInfo *scalar = &scalar_info[image_texel_scalar(type)];
    uint32_t family = scalar->is_float ? 0 : scalar->is_signed ? 1 : 2;
    if (is_shadow && !family && shape < MULTISAMPLED && shadow_samplers[shape])
        return shadow_samplers[shape];
    return info->flags & OBJECT_IS_WRITABLE
               ? GL_IMAGE_1D + family * (uint32_t)COUNT_OF(samplers) + shape
               : samplers[shape][family];
}

uint32_t gl_type(const Type *type, bool is_shadow)
{
    static const struct {
        uint16_t scalar, vector, square_matrix, other_matrix; /* The first of each run. */
    } numbers[SCALAR_DOUBLE + 1] = {
        [SCALAR_BOOL] = {0x8B56, 0x8B57, 0, 0},
        [SCALAR_INT] = {0x1404, 0x8B53, 0, 0},
        [SCALAR_UINT] = {0x1405, 0x8DC6, 0, 0},
        [SCALAR_INT64] = {0x140E, 0x8FE9, 0, 0},
        [SCALAR_UINT64] = {0x140F, 0x8FF5, 0, 0},
        [SCALAR_FLOAT16] = {0x8FF8, 0x8FF9, 0x91C5, 0x91C8},
        [SCALAR_FLOAT] = {0x1406, 0x8B50, 0x8B5A, 0x8B65},
        [SCALAR_DOUBLE] = {0x140A, 0x8FFC, 0x8F46, 0x8F49},
    };
    type = type_without_arrays(type);
    if (type_is_object_of(type, CLASS_IMAGE))
        return image_type(type, is_shadow);
    if (!type_has_scalars(type))
        return 0;
    uint32_t scalar = scalar_info[type->scalar].stored_as, rows = type->rows,
             columns = type->columns;
    if (type->components == 1)
        return numbers[scalar].scalar;
    if (type->kind == TYPE_VECTOR)
        return numbers[scalar].vector ? numbers[scalar].vector + columns - 2 : 0;
    if (type->value->kind != TYPE_MATRIX)
        return 0;
    return rows == columns
               ? numbers[scalar].square_matrix + rows - 2
               : numbers[scalar].other_matrix + (rows - 2) * 2 + columns - 2 - (columns > rows);
}

/* Offsets and strides in memory that the host sees. */
#ifndef HLSLC_LINK_LAYOUT_H
#define HLSLC_LINK_LAYOUT_H

#include "ast/tree.h"

typedef struct {
    uint32_t size, alignment;
    uint32_t array_stride;   /* Of an array, or of a matrix stored as one. */
    uint32_t matrix_stride;  /* Of a matrix, or of those in an array. */
    const uint32_t *offsets; /* Of a struct's fields, honouring packoffset and vk::offset. */
    /* A matrix with one row or column that the layout spreads out as an array of scalars. */
    bool is_spread_vector;
    /* Somewhere inside, a field starts in the padding of an array or a matrix. */
    bool fills_padding;
} TypeLayout;

/* `majorness` applies to a matrix or arrays of one; a struct's fields have their own. Remembered,
 * so asking again is cheap. */
TypeLayout layout_of(Tree *tree, const Type *type, Layout layout, Majorness majorness);

/* The layout that a struct's field is declared with. Vulkan lets nothing into the last row of a
 * row-major matrix, so one that Direct3D packs into must be declared as an array. */
Layout layout_of_field(Tree *tree, const Type *type, Layout layout, uint32_t index);

/* False for resources, and for structs and arrays of nothing else. */
bool type_takes_memory(const Type *type);
/* A matrix that SPIR-V lacks is an array of its rows, whatever its majorness. */
bool matrix_is_stored_by_rows(const Type *matrix, Majorness majorness);

/* Reports what the layout cannot hold: overlapping fields, misplaced ones, too many bytes. */
void layout_check(Tree *tree, const Type *type, Layout layout, Majorness majorness, SourceLoc loc);

/* The layout of a buffer's contents under the options. */
Layout layout_for_constants(const Compilation *compilation);
Layout layout_for_storage(const Compilation *compilation);

#endif

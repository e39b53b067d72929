/* A form is an HLSL type as one SPIR-V type. A value has one form; memory that the host or another
 * stage sees has others, with offsets and strides, and with no bools. */
#ifndef HLSLC_SPIRV_FORMS_H
#define HLSLC_SPIRV_FORMS_H

#include "spirv/emitter.h"

/* One more layout: a stage's inputs and outputs have no offsets, and no bools either. */
enum { LAYOUT_VARYING = LAYOUT_COUNT };

typedef enum {
    FORM_OPAQUE,
    FORM_SCALAR,
    FORM_VECTOR,
    FORM_MATRIX,
    FORM_ARRAY,
    FORM_STRUCT,
    FORM_POINTER, /* A vk::BufferPointer, to `element`. */
} FormKind;

typedef enum {
    /* Differs from the value's form by more than decorations, so OpCopyLogical cannot convert. */
    FORM_IS_RESHAPED = 1 << 0,
    FORM_HOLDS_16_BITS = 1 << 1,
    FORM_HOLDS_POINTER = 1 << 2,
    FORM_IS_IN_RECORD = 1 << 3, /* A struct that has been decorated for a work graph. */
} FormFlags;

typedef struct {
    Form *form;      /* Null for a field that is not stored, as a resource is not. */
    uint32_t member; /* Its index in the SPIR-V struct. */
    uint32_t offset;
} FormField;

struct Form {
    Id id;
    uint8_t kind;          /* FormKind */
    uint8_t flags;         /* FormFlags */
    uint8_t widest_scalar; /* In bytes. */
    SpvStorageClass pointer_storage;
    Id pointer; /* The last pointer type asked for, in `pointer_storage`. */
    const Type *type;
    uint32_t count;  /* Of its parts. */
    uint32_t stride; /* Between elements, where a layout gives it. */
    Form *element;
    FormField *fields;
};

/* `type` is as declared. The layout is a Layout or LAYOUT_VARYING. */
Form *spirv_form(Emitter *emitter, const Type *type, uint32_t layout, Majorness majorness);
/* A new struct for `global` alone: that of `type`, or else one whose only member is a `type`. */
Form *spirv_block_form(Emitter *emitter, const Type *type, const Global *global);
/* 0 for a runtime array. */
Id spirv_array_length(Emitter *emitter, const Form *array);
Id spirv_pointer_type(Emitter *emitter, Form *pointee, SpvStorageClass storage);

static inline Form *spirv_value_form(Emitter *emitter, const Type *type)
{
    return spirv_form(emitter, type, LAYOUT_NONE, MAJOR_COLUMN);
}

static inline Id spirv_type(Emitter *emitter, const Type *type)
{
    return spirv_value_form(emitter, type)->id;
}

static inline Id spirv_scalar_type(Emitter *emitter, ScalarKind kind)
{
    return spirv_type(emitter, type_scalar(emitter->types, kind));
}

static inline Form *form_part(const Form *form, uint32_t index)
{
    return form->kind == FORM_STRUCT ? form->fields[index].form : form->element;
}

/* images.c. A combined image's form has the plain image's as its `element`. */
Form *spirv_image_form(Emitter *emitter, const Type *type, const Global *global);

/* idle_members.c: whether the struct of `global` can do without that field. */
bool spirv_is_idle_member(Emitter *emitter, const Global *global, const Type *block,
                          uint32_t field);

/* conversion.c: writes the code that turns one form of a type into another. */
Id spirv_convert(Emitter *emitter, Id value, const Form *from, const Form *to);

/* aggregates.c. Those that write an instruction give its id, or 0 if it is deferred. */
void spirv_plan_aggregates(Emitter *emitter, const IrFunction *function);
/* The result of `inst` is `id`, in that form. */
Id spirv_keep_stored(Emitter *emitter, const Inst *inst, Id id, Form *form);
Id spirv_write_construct(Emitter *emitter, const Inst *inst);
Id spirv_write_extract(Emitter *emitter, const Inst *inst);
Id spirv_write_insert(Emitter *emitter, const Inst *inst);
/* The id of any value, in any form of its type. */
Id spirv_value_as(Emitter *emitter, Inst *inst, const Form *form);
/* The id of a deferred instruction as a value; 0 for any other. */
Id spirv_deferred_value(Emitter *emitter, const Inst *inst);

#endif

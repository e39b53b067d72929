/* Work graphs, as SPV_AMDX_shader_enqueue has them. Each edge of a node is a type: an array of
 * records, decorated with its destination and limits. Only an input is also a variable. */
#include <string.h>

#include "link/semantic.h"
#include "spirv/places.h"

static bool is_dispatch_grid(const Variable *field)
{
    const Attribute *semantic = attribute_find(field->attributes, ATTRIBUTE_SEMANTIC);
    const char *name = semantic ? attribute_string(semantic, 0) : "";
    return text_equals_any_case(name, strlen(name), "SV_DispatchGrid");
}

static void mark_dispatch_grid(Emitter *emitter, Form *form)
{
    if (form->kind != FORM_STRUCT || form->flags & FORM_IS_IN_RECORD)
        return;
    form->flags |= FORM_IS_IN_RECORD;
    for (uint32_t i = 0; i < form->count; i++) {
        const FormField *field = &form->fields[i];
        if (field->form && is_dispatch_grid(form->type->record->fields.items[i]))
            spirv_decorate(emitter, form->id, (int32_t)field->member,
                           WORDS(SpvDecorationPayloadDispatchIndirectAMDX));
        else if (field->form)
            mark_dispatch_grid(emitter, field->form);
    }
}

static Form *record_form(Emitter *emitter, const Global *global)
{
    const Type *type = type_without_arrays(global->type)->element;
    if (!type) {
        Form *empty = ARENA_NEW(emitter->arena, Form);
        empty->id = spirv_define(emitter, SECTION_DECLARATIONS, SpvOpTypeStruct, 0, NO_WORDS);
        return empty;
    }
    Form *form = spirv_block_form(emitter, type, global);
    mark_dispatch_grid(emitter, form);
    if (attribute_find(type->record->attributes, ATTRIBUTE_NODE_TRACK_SHARING))
        spirv_decorate(emitter, form->id, NO_MEMBER, WORDS(SpvDecorationTrackFinishWritingAMDX));
    return form;
}

static Id number_or(Emitter *emitter, const Attribute *attribute, uint32_t index,
                    uint32_t otherwise)
{
    bool is_given = attribute && index < attribute->arguments.count;
    return spirv_uint(emitter,
                      is_given ? (uint32_t)attribute_integer(attribute, index) : otherwise);
}

static Id declare_edge(Emitter *emitter, const Global *global, bool is_output, Id record)
{
    typedef struct {
        SpvDecoration kind;
        Id operand;
    } Property;

    const Attribute *list = global->source->attributes;
    const Attribute *target = attribute_find(list, ATTRIBUTE_NODE_ID);
    const Attribute *size = attribute_find(list, ATTRIBUTE_NODE_ARRAY_SIZE);
    const char *name = target ? attribute_string(target, 0) : global->source->name;
    /* A decoration's operands must be declared before its target. */
    Property properties[4] = {
        global->lender
            ? (Property){SpvDecorationNodeSharesPayloadLimitsWithAMDX,
                         spirv_variable(emitter, global->lender)->form->id}
            : (Property){SpvDecorationNodeMaxPayloadsAMDX,
                         number_or(emitter, attribute_find(list, ATTRIBUTE_MAX_RECORDS), 0, 1)}};
    uint32_t count = 1;
    if (is_output)
        properties[count++] = (Property){SpvDecorationPayloadNodeNameAMDX,
                                         spirv_constant_string(emitter, name ? name : "")};
    if (is_output && target)
        properties[count++] =
            (Property){SpvDecorationPayloadNodeBaseIndexAMDX, number_or(emitter, target, 1, 0)};
    if (size)
        properties[count++] =
            (Property){SpvDecorationPayloadNodeArraySizeAMDX, number_or(emitter, size, 0, 0)};

    Id id = spirv_define(emitter, SECTION_DECLARATIONS, SpvOpTypeNodePayloadArrayAMDX, 0,
                         WORDS(record));
    for (uint32_t i = 0; i < count; i++)
        spirv_write(emitter, SECTION_DECORATIONS, SpvOpDecorateId,
                    WORDS(id, properties[i].kind, properties[i].operand));
    if (attribute_find(list, ATTRIBUTE_ALLOW_SPARSE_NODES) ||
        attribute_find(list, ATTRIBUTE_UNBOUNDED_SPARSE_NODES))
        spirv_decorate(emitter, id, NO_MEMBER, WORDS(SpvDecorationPayloadNodeSparseArrayAMDX));
    return id;
}

bool spirv_is_node_output(const Global *global)
{
    return type_is_object_of(type_without_arrays(global->type), CLASS_NODE_OUTPUT);
}

Form *spirv_edge_form(Emitter *emitter, const Global *global)
{
    Form *form = ARENA_NEW(emitter->arena, Form);
    *form =
        (Form){.kind = FORM_ARRAY, .type = global->type, .element = record_form(emitter, global)};
    form->id = declare_edge(emitter, global, spirv_is_node_output(global), form->element->id);
    return form;
}

Id spirv_write_node_output_op(Emitter *emitter, Inst *inst)
{
    const Place *output = spirv_place(emitter, inst->operands[0]);
    Form *edge = output->root->form;
    Id index = output->index ? spirv_value(emitter, output->index) : spirv_uint(emitter, 0);
    if (inst->op == SpvOpIsNodePayloadValidAMDX) {
        /* Validators want a value here, of which only the type matters. */
        Id example = spirv_declare(emitter, SpvOpUndef, edge->id, NO_WORDS);
        return spirv_compute(emitter, inst->op, spirv_type(emitter, inst->type),
                             WORDS(example, index));
    }

    Id type = spirv_pointer_type(emitter, edge, output->storage);
    Id scope = spirv_value(emitter, inst->operands[1]);
    Id count = spirv_value(emitter, inst->operands[2]);
    Place *records = ARENA_NEW(emitter->arena, Place);
    *records = (Place){.root = records, .form = edge, .storage = output->storage};
    records->pointer.id = spirv_compute(emitter, inst->op, type, WORDS(scope, count, index));
    map_put(emitter->arena, &emitter->places, pointer_key(inst), records);
    return records->pointer.id;
}

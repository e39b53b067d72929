/* Where each kind of variable lives. `Variable.lowered` is a pointer to it, or its value if that
 * can never change. */
#include "lower/core.h"

static bool has_constant_initializer(const Variable *variable)
{
    const Expr *initializer = variable->initializer;
    return initializer && (initializer->kind == EXPR_CONSTANT || initializer->kind == EXPR_STRING);
}

static bool is_named_constant(const Variable *variable)
{
    return has_constant_initializer(variable) &&
           (variable->qualifiers & QUALIFIER_CONST || variable->type->kind == TYPE_STRING);
}

bool static_has_computed_value(const Variable *variable)
{
    return variable->kind == VARIABLE_STATIC && variable->initializer && !variable->linkage &&
           !has_constant_initializer(variable);
}

static Inst *new_global(Lowering *lowering, const Variable *variable, SpvStorageClass storage,
                        Inst *initializer)
{
    Inst *pointer =
        ir_new_global(lowering->module, variable->name, variable->type, storage, initializer);
    pointer->global->source = variable;
    pointer->global->loc = variable->loc;
    return pointer;
}

static Inst *declare_global(Lowering *lowering, Variable *variable)
{
    IrModule *module = lowering->module;
    if (is_named_constant(variable))
        return lower_expr(lowering, variable->initializer);

    SpvStorageClass storage =
        variable->kind == VARIABLE_GROUPSHARED ? SpvStorageClassWorkgroup : SpvStorageClassPrivate;
    Inst *initializer = NULL;
    const Type *type = variable->type;
    if (storage == SpvStorageClassPrivate && has_constant_initializer(variable))
        initializer = lower_expr(lowering, variable->initializer);
    else if (storage == SpvStorageClassPrivate && !variable->initializer &&
             !(type->flags & (TYPE_HOLDS_RESOURCE | TYPE_HOLDS_RAY_QUERY)) &&
             type_without_arrays(type)->kind != TYPE_OBJECT)
        initializer = ir_zero(module, type);
    return new_global(lowering, variable, storage, initializer);
}

void place_of_variable(Lowering *lowering, Variable *variable, Place *place)
{
    const Linkage *linkage = variable->linkage;
    if (linkage && !linkage->global) {
        *place = (Place){.kind = PLACE_SPLIT, .type = variable->type, .variable = variable};
        return;
    }
    if (!linkage && variable->block) {
        place_of_variable(lowering, variable->block, place);
        place_narrow_to_field(lowering, place, variable->field);
        return;
    }

    if (!variable->lowered)
        variable->lowered = linkage ? ir_global(lowering->module, linkage->global)
                                    : declare_global(lowering, variable);
    Inst *inst = variable->lowered;
    bool is_pointer = inst->type && inst->type->kind == TYPE_POINTER;
    *place = (Place){
        .kind = is_pointer ? PLACE_POINTER : PLACE_VALUE, .type = variable->type, .inst = inst};
    /* The IR itself knows that of a local. */
    if (variable->qualifiers & QUALIFIER_PRECISE && inst->op != IR_VARIABLE)
        place->precise = variable;
}

void lower_require_features(Lowering *lowering, const Attribute *list)
{
    Interface *interface = lowering->interface;
    for (; list; list = list->next) {
        if (list->kind == ATTRIBUTE_EXT_CAPABILITY)
            VEC_PUSH(lowering->arena, interface->capabilities,
                     (uint32_t)attribute_integer(list, 0));
        else if (list->kind == ATTRIBUTE_EXT_EXTENSION)
            VEC_PUSH(lowering->arena, interface->extensions, attribute_string(list, 0));
    }
}

static SpvStorageClass local_storage(const Variable *variable)
{
    const Attribute *storage = attribute_find(variable->attributes, ATTRIBUTE_EXT_STORAGE_CLASS);
    return storage ? (SpvStorageClass)attribute_integer(storage, 0) : SpvStorageClassFunction;
}

static bool keeps_variables(const Lowering *lowering)
{
    const Options *options = lowering->compilation->options;
    return !options->optimize || options->debug & DEBUG_SCOPES;
}

/* Most locals and parameters only name a value. Without variables for them, a quarter of the
 * instructions need no optimising away. */
static bool is_named_value(const Lowering *lowering, const Variable *variable)
{
    return variable->is_only_read && type_is_numeric(variable->type) && !variable->linkage &&
           !(variable->qualifiers & QUALIFIER_PRECISE) &&
           local_storage(variable) == SpvStorageClassFunction && !keeps_variables(lowering);
}

static void begin_local(Lowering *lowering, Variable *variable)
{
    lower_require_features(lowering, variable->attributes);
    VEC_PUSH(lowering->arena, lowering->locals, variable);
}

void declare_local(Lowering *lowering, Variable *variable)
{
    if (variable->kind != VARIABLE_LOCAL || variable->linkage)
        return;
    begin_local(lowering, variable);
    if (is_named_constant(variable)) {
        variable->lowered = lower_expr(lowering, variable->initializer);
        /* A debugger still shows it. */
        if (keeps_variables(lowering) && variable->type->kind != TYPE_STRING)
            ir_store(&lowering->builder, ir_variable(&lowering->builder, variable->type, variable),
                     variable->lowered);
    } else if (local_storage(variable) != SpvStorageClassFunction) {
        variable->lowered = new_global(lowering, variable, local_storage(variable), NULL);
        decorations_add_inline(lowering->arena, &variable->lowered->global->decorations,
                               variable->attributes);
    } else {
        variable->lowered = ir_variable(&lowering->builder, variable->type, variable);
    }
}

static void store_initializer(Lowering *lowering, Variable *variable)
{
    Inst *value = lower_expr(lowering, variable->initializer);
    Place place;
    place_of_variable(lowering, variable, &place);
    place_store(lowering, &place, value);
}

void initialize_static(Lowering *lowering, Variable *variable)
{
    lowering->builder.loc = variable->loc;
    store_initializer(lowering, variable);
}

/* The initialiser of a function's static runs when control first reaches it. */
static void initialize_once(Lowering *lowering, Variable *variable)
{
    Builder *builder = &lowering->builder;
    IrModule *module = lowering->module;
    Inst *is_set = ir_new_global(module, arena_format(lowering->arena, "%s.is_set", variable->name),
                                 type_scalar(lowering->types, SCALAR_BOOL), SpvStorageClassPrivate,
                                 ir_bool(module, false));
    Region *region = ir_if(builder, ir_load(builder, is_set), SpvSelectionControlNoneMask);
    ir_else(builder, region);
    store_initializer(lowering, variable);
    ir_store(builder, is_set, ir_bool(module, true));
    ir_end(builder, region);
}

static void name_value(Lowering *lowering, Variable *variable)
{
    begin_local(lowering, variable);
    /* The name is already in scope in its own initialiser. */
    variable->lowered = ir_undefined(lowering->module, variable->type);
    variable->lowered = lower_expr(lowering, variable->initializer);
}

void define_local(Lowering *lowering, Variable *variable)
{
    /* A switch has declared its locals ahead: they cross its cases, which only variables can. */
    if (!variable->lowered && variable->kind == VARIABLE_LOCAL && variable->initializer &&
        is_named_value(lowering, variable)) {
        name_value(lowering, variable);
        return;
    }
    if (!variable->lowered)
        declare_local(lowering, variable);
    if (static_has_computed_value(variable))
        initialize_once(lowering, variable);
    else if (variable->kind == VARIABLE_LOCAL && variable->initializer &&
             !is_named_constant(variable))
        store_initializer(lowering, variable);
}

void declare_parameter(Lowering *lowering, Variable *parameter)
{
    Builder *builder = &lowering->builder;
    if (parameter->linkage)
        return;
    lower_require_features(lowering, parameter->attributes);
    builder->loc = parameter->loc;
    if (parameter_is_pointer(parameter)) {
        const Type *pointer = type_pointer(lowering->types, parameter->type->value,
                                           SpvStorageClassFunction, LAYOUT_NONE, MAJOR_COLUMN);
        parameter->lowered = ir_parameter(builder, pointer, parameter);
        return;
    }
    Inst *value = ir_parameter(builder, parameter->type, parameter);
    if (is_named_value(lowering, parameter)) {
        parameter->lowered = value;
        return;
    }
    parameter->lowered = ir_variable(builder, parameter->type, parameter);
    ir_store(builder, parameter->lowered, value);
}

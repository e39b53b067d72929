/* The nodes of a work graph: compute shaders that receive records and send them to other nodes.
 * Each parameter of a node type is a Global, and its attributes describe the edge. */
#include "link/entry.h"

/* The mode's operands are the arguments from `first` on, with 0 for those that are left out. */
static void add_mode(Entry *entry, SpvExecutionMode mode, const Attribute *attribute,
                     uint32_t first, uint32_t count)
{
    Linker *linker = entry->linker;
    ExprList ids = {ARENA_ARRAY(linker->arena, Expr *, count), count};
    for (uint32_t i = 0; i < count; i++) {
        bool is_given = attribute && first + i < attribute->arguments.count;
        if (is_given && attribute->arguments.items[first + i]->kind == EXPR_STRING) {
            ids.items[i] = attribute->arguments.items[first + i];
            continue;
        }
        int64_t value = is_given ? attribute_integer(attribute, first + i) : 0;
        if (value < 0 || value > UINT32_MAX)
            report_error(linker->compilation, attribute->loc, "this number is out of range");
        ids.items[i] =
            expr_scalar(linker->arena, entry->loc, type_scalar(linker->types, SCALAR_UINT),
                        (Scalar){.u = (uint32_t)value});
    }
    VEC_PUSH(linker->arena, entry->point->modes, (ExecutionMode){.mode = mode, .ids = ids});
}

bool node_runs_alone(const Entry *entry)
{
    return entry->point->is_node &&
           attribute_says(entry_attribute(entry, ATTRIBUTE_NODE_LAUNCH), "thread");
}

static void add_launch_modes(Entry *entry)
{
    Compilation *compilation = entry->linker->compilation;
    const Attribute *launch = entry_attribute(entry, ATTRIBUTE_NODE_LAUNCH);
    const Attribute *fixed = entry_attribute(entry, ATTRIBUTE_NODE_DISPATCH_GRID);
    const Attribute *largest = entry_attribute(entry, ATTRIBUTE_NODE_MAX_DISPATCH_GRID);
    if (attribute_says(launch, "coalescing") || attribute_says(launch, "thread")) {
        entry_add_mode(entry, SpvExecutionModeCoalescingAMDX);
        if (fixed || largest)
            report_error(compilation, (fixed ? fixed : largest)->loc,
                         "only a broadcasting node has a dispatch grid");
    } else if (launch && !attribute_says(launch, "broadcasting")) {
        report_error(compilation, launch->loc,
                     "a node's launch must be \"broadcasting\", \"coalescing\" or \"thread\"");
    } else if (!fixed == !largest) {
        report_error(
            compilation, entry->loc,
            "a broadcasting node needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]");
    } else {
        add_mode(entry,
                 fixed ? SpvExecutionModeStaticNumWorkgroupsAMDX
                       : SpvExecutionModeMaxNumWorkgroupsAMDX,
                 fixed ? fixed : largest, 0, 3);
    }
}

static bool is_output(const Type *type)
{
    return type_is_object_of(type_without_arrays(type), CLASS_NODE_OUTPUT);
}

static bool is_input(const Type *type)
{
    return type_is_object_of(type, CLASS_NODE_RECORDS) &&
           type->object < OBJECT_THREAD_OUTPUT_RECORDS;
}

/* Only an earlier output can lend its limit, so sharing has no cycles. */
static Global *find_lender(Entry *entry, const Variable *parameter)
{
    const Attribute *shared =
        attribute_find(parameter->attributes, ATTRIBUTE_MAX_RECORDS_SHARED_WITH);
    if (!shared)
        return NULL;
    const char *name = attribute_string(shared, 0);
    for (Variable **other = entry->point->source->parameters.items; *other != parameter; other++)
        if (is_output((*other)->type) && (*other)->name && strcmp((*other)->name, name) == 0)
            return (*other)->linkage->global;
    report_error(entry->linker->compilation, shared->loc, "'%s' is not an earlier node output",
                 name);
    return NULL;
}

static void declare_edges(Entry *entry)
{
    Linker *linker = entry->linker;
    const Variables *parameters = &entry->point->source->parameters;
    bool has_input = false;
    VEC_EACH (i, *parameters) {
        Variable *parameter = parameters->items[i];
        if (!is_input(parameter->type) && !is_output(parameter->type))
            continue;
        if (has_input && is_input(parameter->type))
            report_error(linker->compilation, parameter->loc, "a node has at most one input");
        has_input |= is_input(parameter->type);
        Global *global = global_for(linker, parameter, SpvStorageClassNodePayloadAMDX);
        global->layout = LAYOUT_SCALAR;
        global->lender = find_lender(entry, parameter);
        entry_add_global(entry, global);
        global->is_preserved = true;
    }
}

void declare_node(Entry *entry)
{
    const Options *options = entry->linker->options;
    if (options->spirv_version < SPIRV_VERSION(1, 6) || options->shader_model < 68)
        report_error(
            entry->linker->compilation, entry->loc,
            "a node shader needs shader model 6.8 and -fspv-target-env=vulkan1.3 or later");
    add_launch_modes(entry);
    add_mode(entry, SpvExecutionModeShaderIndexAMDX, entry_attribute(entry, ATTRIBUTE_NODE_ID), 1,
             1);
    const Attribute *recursion = entry_attribute(entry, ATTRIBUTE_NODE_MAX_RECURSION_DEPTH);
    if (recursion)
        add_mode(entry, SpvExecutionModeMaxNodeRecursionAMDX, recursion, 0, 1);
    const Attribute *shared = entry_attribute(entry, ATTRIBUTE_NODE_SHARE_INPUT_OF);
    if (shared)
        add_mode(entry, SpvExecutionModeSharesInputWithAMDX, shared, 0, 2);
    declare_edges(entry);
}

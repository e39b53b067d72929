/* The whole tree in glslang's notation: functions and the statics' initialisers in source order,
 * then every global as a "linker object". It is printed twice, the second time as linking leaves
 * it, without the functions that nothing calls. */
#include "driver/stages.h"
#include "dump/describe.h"

typedef struct {
    Dumper dumper;
    Node *parsed, *linked, *objects;
    bool has_loose_block;
    Node *initializers; /* The sequence of the latest declaration of statics. */
} Unit;

static void add_definition(Unit *unit, Node *definition, bool is_linked)
{
    node_add(&unit->dumper, unit->parsed, definition);
    if (is_linked)
        node_add(&unit->dumper, unit->linked, definition);
}

static Node *describe_function(Dumper *dumper, const Function *function)
{
    dumper->function = function;
    Node *parameters = node_label(dumper, "Function Parameters: ");
    VEC_EACH (i, function->parameters) {
        Node *parameter = describe_symbol(dumper, function->parameters.items[i]);
        node_add(dumper, parameters, parameter);
        node_add(dumper, parameters, describe_passed_counter(dumper, parameter));
    }
    const char *label = arena_format(dumper->arena, "Function Definition: %s",
                                     notation_signature(dumper, function));
    Node *node = node_new(dumper, label, function->result.type, CHILDREN(parameters));
    node->qualification = result_qualification(dumper, function);
    node_add(dumper, node, describe_statements(dumper, function->body->body));
    dumper->function = NULL;
    return node;
}

static void add_wrapper(Unit *unit, const EntryPoint *entry_point)
{
    Dumper *dumper = &unit->dumper;
    dumper_move_to(dumper, entry_point->source->body->loc);
    dumper->is_generated = true;
    add_definition(unit, describe_function(dumper, entry_point->wrapper), true);
    dumper->is_generated = false;
    VEC_EACH (i, entry_point->stage_variables)
        node_add(dumper, unit->objects,
                 describe_global(dumper, entry_point->stage_variables.items[i]));
}

static void add_function(Unit *unit, const Function *function)
{
    Dumper *dumper = &unit->dumper;
    bool is_linked = dumper->compilation->options->keep_uncalled ||
                     interface_reaches(dumper->interface, function);
    dumper_move_to(dumper, function->body->loc);
    add_definition(unit, describe_function(dumper, function), is_linked);
    VEC_EACH (i, dumper->interface->entry_points) {
        if (dumper->interface->entry_points.items[i]->source == function)
            add_wrapper(unit, dumper->interface->entry_points.items[i]);
    }
    unit->initializers = NULL;
}

static void add_object(Unit *unit, const Variable *variable)
{
    Dumper *dumper = &unit->dumper;
    if (variable_is_split(variable)) {
        nesting_enter(dumper->compilation, variable->loc);
        VEC_EACH (i, variable->linkage->parts)
            add_object(unit, variable->linkage->parts.items[i]);
        nesting_leave(dumper->compilation);
        return;
    }
    dumper->line = 0;
    Node *symbol = describe_symbol(dumper, variable);
    node_add(dumper, unit->objects, symbol);
    const Global *global = variable_global(variable);
    if (global && global->counter)
        node_add(dumper, unit->objects, describe_counter(dumper, symbol));
}

static void add_initializer(Unit *unit, const Variable *variable)
{
    Dumper *dumper = &unit->dumper;
    Node *initializer = describe_initializer(dumper, variable);
    if (!initializer)
        return;
    if (!unit->initializers || unit->initializers->line != initializer->line) {
        unit->initializers = node_sequence(dumper, NO_CHILDREN);
        add_definition(unit, unit->initializers, true);
    }
    node_add(dumper, unit->initializers, initializer);
}

static void add_variable(Unit *unit, const Variable *variable)
{
    if (variable->block && !variable->linkage) {
        if (variable->block == unit->dumper.interface->loose_block && !unit->has_loose_block) {
            add_object(unit, variable->block);
            unit->has_loose_block = true;
        }
        return;
    }
    add_object(unit, variable);
    if (!(variable->qualifiers & QUALIFIER_IN_FUNCTION))
        add_initializer(unit, variable);
}

static void print_tree(Unit *unit, Text *text, bool is_linked)
{
    const Interface *interface = unit->dumper.interface;
    text_add(text, "Shader version: 500\n");
    VEC_EACH (i, interface->entry_points)
        heading_add_modes(text, interface->entry_points.items[i], is_linked);
    node_print(&unit->dumper, text, is_linked ? unit->linked : unit->parsed);
    text_add_char(text, '\n');
}

void tree_dump(Text *text, const Interface *interface)
{
    const Tree *tree = interface->tree;
    Compilation *compilation = tree->compilation;
    Unit unit = {.dumper = {.compilation = compilation,
                            .arena = compilation->arena,
                            .types = tree->types,
                            .interface = interface}};
    unit.parsed = node_sequence(&unit.dumper, NO_CHILDREN);
    unit.linked = node_sequence(&unit.dumper, NO_CHILDREN);
    unit.objects = node_label(&unit.dumper, "Linker Objects");
    VEC_EACH (i, tree->declarations) {
        const Declaration *declaration = &tree->declarations.items[i];
        if (declaration->function)
            add_function(&unit, declaration->function);
        else
            add_variable(&unit, declaration->variable);
    }
    add_definition(&unit, unit.objects, true);

    print_tree(&unit, text, false);
    text_format(text, "\nLinked %s stage:\n\n\n", heading_stage(compilation->options->stage));
    print_tree(&unit, text, true);
}

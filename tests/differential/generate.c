/* A random program's types, globals and functions. Once it is whole it is interpreted, and each
 * expression that turns out not to be defined gives way to a constant. */
#include "generator.h"

#include <assert.h>

enum { MAX_REPAIRS = 60, MAX_STRUCT_CELLS = 20 };

/* Types. */

Base generate_base(Generator *generator, uint32_t bases)
{
    static const Base common[] = {BOOL, INT, INT, INT, UINT, UINT, UINT, FLOAT, FLOAT, FLOAT};
    for (;;) {
        bool is_any = generator->program->has_wide_types && chance(generator, 40);
        Base base = is_any ? (Base)below(generator, BASE_COUNT)
                           : common[below(generator, COUNT_OF(common))];
        if (base_is(base, bases))
            return base;
    }
}

const Type *generate_numeric_type(Generator *generator, uint32_t bases)
{
    Base base = generate_base(generator, bases);
    uint32_t roll = below(generator, 100);
    if (roll < 45)
        return type_scalar(generator->program, base);
    if (roll < (base == FLOAT ? 78U : 95U))
        return type_vector(generator->program, base, 2 + below(generator, 3));
    uint32_t rows = 2 + below(generator, 3);
    return type_matrix(generator->program, base, rows, rows == 4 ? 2 : 2 + below(generator, 2));
}

static const Type *any_struct(Generator *generator)
{
    const Program *program = generator->program;
    return program->structs[below(generator, program->struct_count)];
}

static const Type *maybe_array(Generator *generator, const Type *type)
{
    while (!type->holds_handle && chance(generator, 20)) {
        uint32_t length = 1 + below(generator, 3);
        if (type->size * length <= 12)
            type = type_array(generator->program, type, length);
    }
    return type;
}

const Type *generate_type(Generator *generator)
{
    const Program *program = generator->program;
    const Variable *global = program->globals[below(generator, program->global_count)];
    if (global->storage == STORAGE_HANDLE && chance(generator, 50))
        return global->type;
    return maybe_array(generator, chance(generator, 18)
                                      ? any_struct(generator)
                                      : generate_numeric_type(generator, ON_NUMBERS | ON_BOOL));
}

static Type *struct_new(Program *program)
{
    Type *type = program_allocate(program, sizeof *type);
    *type = (Type){.shape = STRUCT, .base = INT, .number = program->struct_count};
    return type;
}

static void struct_add_field(Type *type, const Type *field)
{
    type->fields[type->length++] = field;
    type->size += field->size;
    type->holds_handle |= field->holds_handle;
}

/* Buffers hold 32-bit scalars, and only float matrices. */
static const Type *generate_field_type(Generator *generator)
{
    Program *program = generator->program;
    if (program->struct_count && chance(generator, 25))
        return maybe_array(generator, any_struct(generator));
    const Type *type = generate_numeric_type(generator, ON_BOOL | ON_INT | ON_UINT | ON_FLOAT);
    return maybe_array(generator,
                       type->shape == MATRIX ? type_rebased(program, type, FLOAT) : type);
}

static bool holds_matrix(const Type *type)
{
    for (uint32_t i = 0; !type_is_numeric(type) && i < type->length; i++) {
        if (holds_matrix(type_part(type, i)))
            return true;
    }
    return type->shape == MATRIX;
}

/* Direct3D would pack it into the last register of a matrix, which Vulkan does not allow. */
static bool would_overlap(const Program *program, const Type *type, const Type *field)
{
    return program->layout == LAYOUT_DX && field->shape <= VECTOR && type->length &&
           holds_matrix(type->fields[type->length - 1]);
}

static void add_struct(Generator *generator)
{
    Program *program = generator->program;
    Type *type = struct_new(program);
    for (uint32_t count = 2 + below(generator, MAX_FIELDS - 1); count || !type->length; count--) {
        const Type *field = generate_field_type(generator), *inner = field;
        while (inner->shape == ARRAY)
            inner = inner->element;
        if (type->size + field->size > MAX_STRUCT_CELLS || would_overlap(program, type, field)) {
            count += !type->length;
            continue;
        }
        if (inner->shape == MATRIX && chance(generator, 50))
            type->majorness[type->length] = chance(generator, 50) ? "row_major" : "column_major";
        struct_add_field(type, field);
    }
    program->structs[program->struct_count++] = type;
}

/* Globals. */

Variable *variable_new(Generator *generator, const char *prefix, const Type *type)
{
    Variable *variable = program_allocate(generator->program, sizeof *variable);
    (void)snprintf(variable->name, sizeof variable->name, "%s%u", prefix, generator->name_count++);
    variable->type = type;
    variable->passing = PASS_IN;
    variable->cells = program_allocate(generator->program, sizeof(Cell) * INVOCATIONS * type->size);
    return variable;
}

void variable_reveal(Generator *generator, Variable *variable)
{
    assert(generator->scope_count < MAX_SCOPE);
    generator->scope[generator->scope_count++] = variable;
}

static Variable *add_global(Generator *generator, const char *prefix, const Type *type,
                            Storage storage)
{
    Program *program = generator->program;
    Variable *variable = variable_new(generator, prefix, type);
    variable->storage = storage;
    if (storage != STORAGE_WRITABLE)
        program->globals[program->global_count++] = variable;
    if (storage < STORAGE_UNIFORM)
        return variable;
    variable->contents = program_allocate(program, sizeof(Cell) * INVOCATIONS * type->size);
    for (uint32_t i = 0; i < INVOCATIONS * type->size; i++)
        variable->contents[i] = random_cell(program, type_of_cell(type, i % type->size)->base);
    variable->binding = program->buffer_count;
    return program->buffers[program->buffer_count++] = variable;
}

static Variable *add_writable_buffer(Generator *generator, const char *prefix, const Type *type)
{
    const Variable *buffer = add_global(generator, prefix, type, STORAGE_WRITABLE);
    Variable *handle =
        add_global(generator, prefix, type_handle(generator->program, type), STORAGE_HANDLE);
    handle->binding = buffer->binding;
    return handle;
}

static void add_statics(Generator *generator)
{
    for (uint32_t count = below(generator, 3); count; count--) {
        const Type *type = generate_type(generator);
        Node *value = generate_initializer(generator, type, 1);
        Variable *variable = add_global(generator, "s", type, STORAGE_STATIC);
        variable->initializer = value;
        variable->is_const = chance(generator, 30);
        variable_reveal(generator, variable);
    }
}

/* What follows can be read only once the invocation has its number. */
static void add_memory(Generator *generator)
{
    Program *program = generator->program;
    if (chance(generator, 35))
        variable_reveal(generator,
                        add_global(generator, "input", any_struct(generator), STORAGE_READABLE));
    const Type *type = any_struct(generator);
    if (chance(generator, 15) && !holds_matrix(type))
        generator->raw = add_global(generator, "raw", type, STORAGE_RAW);
    if (chance(generator, 15))
        variable_reveal(generator, add_global(generator, "group",
                                              generate_numeric_type(generator, ON_INT | ON_UINT),
                                              STORAGE_GROUPSHARED));
    if (chance(generator, 50))
        return;
    type = any_struct(generator);
    for (uint32_t count = 1 + chance(generator, 70); count; count--)
        variable_reveal(generator, add_writable_buffer(generator, "output", type));
    if (chance(generator, 40)) {
        Type *holder = struct_new(program);
        struct_add_field(holder, generate_numeric_type(generator, ON_NUMBERS));
        struct_add_field(holder, type_handle(program, type));
        program->structs[program->struct_count++] = holder;
    }
}

static Variable *add_reserved_static(Generator *generator, const char *prefix)
{
    const Type *type = type_scalar(generator->program, UINT);
    Variable *variable = add_global(generator, prefix, type, STORAGE_STATIC);
    variable->is_reserved = true;
    variable->initializer = node_constant(generator->program, type, 1);
    return variable;
}

/* Functions. */

/* A method is declared before the element of a buffer or an array may be complete. */
static const Type *generate_signature_type(Generator *generator, const Function *function)
{
    const Type *type = generate_type(generator);
    while (function->is_method && (type->holds_handle || type->shape == ARRAY))
        type = generate_type(generator);
    return type;
}

static void add_parameter(Generator *generator, Function *function)
{
    const Type *type = generate_signature_type(generator, function);
    if (function->parameter_count && chance(generator, 35))
        type = function->parameters[function->parameter_count - 1]->type;
    Variable *parameter = variable_new(generator, "p", type);
    if (!type->holds_handle && chance(generator, 45))
        parameter->passing = chance(generator, 70) ? PASS_INOUT : PASS_OUT;
    function->parameters[function->parameter_count++] = parameter;
}

static void generate_signature(Generator *generator, Function *function)
{
    const Type *owner = any_struct(generator);
    function->is_method = !owner->holds_handle && chance(generator, 15);
    if (function->is_method) {
        Variable *self = function->parameters[function->parameter_count++] =
            variable_new(generator, "", owner);
        (void)snprintf(self->name, sizeof self->name, "this");
        self->passing = PASS_INOUT;
    }
    for (uint32_t count = 1 + below(generator, MAX_PARAMETERS - 1); count; count--)
        add_parameter(generator, function);
    const Type *result = generate_signature_type(generator, function);
    if (result->shape != ARRAY && (result->shape == HANDLE || !result->holds_handle) &&
        chance(generator, 80))
        function->result = result;
    const Type *first = function->parameters[0]->type;
    if (generator->program->is_2021 && !function->is_method && first->shape != ARRAY &&
        chance(generator, 35))
        function->generic = first;
    if (!function->generic && !function->is_method && chance(generator, 10))
        function->attribute = "noinline";
}

static Function *add_function(Generator *generator, uint32_t size, bool is_main)
{
    Program *program = generator->program;
    Function *function = generator->function = program_allocate(program, sizeof *function);
    function->result = type_void(program);
    function->number = is_main ? 0 : program->function_count + 1;
    if (!is_main)
        generate_signature(generator, function);
    generator->is_pure = function->result->shape != VOID && chance(generator, 50);
    generator->budget = 1 + below(generator, size);
    generator->calls = program->function_count ? 1 + is_main : 0;
    generate_body(generator, function, is_main);
    return program->functions[program->function_count++] = function;
}

static void generate(Program *program, uint32_t size)
{
    Generator generator = {.program = program};
    program->is_2021 = chance(&generator, 75);
    program->is_row_major = chance(&generator, 30);
    program->has_wide_types = chance(&generator, 20);
    program->has_cbuffer = chance(&generator, 50);
    program->has_debug_info = chance(&generator, 10);
    program->layout = (Layout)below(&generator, LAYOUT_COUNT);
    for (uint32_t count = 1 + below(&generator, 3); count; count--)
        add_struct(&generator);

    variable_reveal(&generator,
                    add_global(&generator, "constants", any_struct(&generator), STORAGE_UNIFORM));
    add_statics(&generator);
    program->invocation = add_reserved_static(&generator, "id");
    generator.checksum = add_reserved_static(&generator, "sum");
    add_memory(&generator);
    variable_reveal(&generator, program->invocation);

    for (uint32_t count = below(&generator, size < 8 ? 3 : MAX_FUNCTIONS); count; count--)
        add_function(&generator, size, false);
    Node *body = add_function(&generator, size, true)->body;
    Variable *results = add_writable_buffer(&generator, "results", generator.checksum->type);
    Node *result = generate_part(&generator, node_variable(&generator, results), 0, true);
    node_add(body, node_assign(&generator, result, node_variable(&generator, generator.checksum)));
}

static bool repair(Program *program)
{
    for (uint32_t i = 0; i < MAX_REPAIRS; i++) {
        Node *node = program_interpret(program);
        if (!node)
            return true;
        if (node->kind >= NODE_BLOCK || node->is_place || node->type->holds_handle)
            return false;
        const Type *type = node->type->shape == VOID ? type_scalar(program, INT) : node->type;
        *node = *node_constant(program, type, 1 + (int32_t)random_below(program, 3));
    }
    return false;
}

void program_generate(Program *program, uint64_t seed, uint32_t size)
{
    for (uint64_t random = seed;; random = program->random) {
        *program = (Program){.seed = seed, .random = random};
        generate(program, size);
        if (repair(program))
            return;
        program_free(program);
    }
}

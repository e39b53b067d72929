/* Generates the function that Vulkan calls: it copies the stage's inputs to locals, calls the
 * user's function, and copies what that leaves to the stage's outputs. */
#include "link/entry.h"
#include "sema/intrinsic.h"

static bool is_stream(const Port *port)
{
    return port->output && type_is_object_of(port->parameter->type, CLASS_STREAM);
}

static void add_stream(Code *code, const Port *port)
{
    Entry *entry = code->entry;
    Linker *linker = entry->linker;
    Code body;
    OutputStream stream = {port->output->type, function_make(entry, "@append", &body)};
    store_varying(&body, port->output, NULL,
                  function_add_input(&body, stream.store_vertex, "vertex", stream.vertex));
    if (entry->stream_count > 1)
        code_assign(code, code_name(code, port->local),
                    code_number(code, SCALAR_UINT, entry->point->streams.count));
    VEC_PUSH(linker->arena, entry->point->streams, stream);
}

/* What a patch constant function can be given with no copy of its own, or null. */
static Variable *ready_argument(const Entry *entry, const Port *port)
{
    const Varying *input = port->input;
    if (!input || port->output)
        return NULL;
    if (input->site == SITE_PATCH_IN && !input->is_split && input->variable->type == input->type)
        return input->variable;
    VEC_EACH (i, entry->main.function->parameters) {
        const Port *other = &entry->main.ports[i];
        if (other != port && other->input == input && !other->output &&
            other->parameter->type == port->parameter->type)
            return other->local;
    }
    return NULL;
}

static Expr *prepare_argument(Code *code, Port *port)
{
    const Variable *parameter = port->parameter;
    Variable *ready = ready_argument(code->entry, port);
    if (ready)
        return code_name(code, ready);
    port->local = code_add_local(code, parameter->name, parameter->type);
    port->local->qualifiers = parameter->qualifiers & QUALIFIER_PRECISE;
    Expr *argument = code_name(code, port->local);
    if (port->input)
        load_varying(code, port->input, argument);
    else if (port->uniform)
        code_assign(code, argument,
                    expr_variable(code->entry->linker->arena, code->entry->loc, port->uniform));
    else if (is_stream(port))
        add_stream(code, port);
    return argument;
}

static Expr *prepare_call(Code *code, const Signature *signature)
{
    Arena *arena = code->entry->linker->arena;
    Function *function = signature->function;
    Expr *call = expr_new(arena, EXPR_CALL, code->entry->loc, function->result.type);
    ExprList *arguments = &call->call.arguments;
    call->call.function = function;
    arguments->items = ARENA_ARRAY(arena, Expr *, function->parameters.count);
    VEC_EACH (i, function->parameters)
        if (!signature->ports[i].parameter->linkage)
            arguments->items[arguments->count++] = prepare_argument(code, &signature->ports[i]);
    return call;
}

static void store_output(Code *code, const Varying *output, Expr *value)
{
    store_varying(code, output,
                  output->vertex_count ? code_name(code, code->entry->invocation) : NULL, value);
}

static void add_call(Code *code, const Signature *signature)
{
    Expr *call = prepare_call(code, signature);
    if (signature->result && signature == &code->entry->patch) {
        Expr *result = code_name(code, code_add_local(code, "@patchConstantResult", call->type));
        code_assign(code, result, call);
        call = result;
    }
    if (signature->result)
        store_output(code, signature->result, call);
    else
        code_add_expr(code, call);
    VEC_EACH (i, signature->function->parameters) {
        const Port *port = &signature->ports[i];
        if (port->output && port->local && !is_stream(port))
            store_output(code, port->output, code_name(code, port->local));
    }
}

/* One invocation runs the patch constant function, once all have written their control points. */
static void add_patch_constants(Code *code)
{
    Entry *entry = code->entry;
    Linker *linker = entry->linker;
    entry->loc = 0; /* No line of the source stands for this. */
    code_add_expr(code, intrinsic_patch_barrier(linker->tree, entry->loc));
    Stmt *branch = stmt_new(linker->arena, STMT_IF, entry->loc);
    branch->expr =
        sema_binary(&linker->sema, entry->loc, OPERATOR_EQUAL, code_name(code, entry->invocation),
                    code_number(code, entry->invocation->type->scalar, 0));
    code_add(code, branch);
    Code body = code_add_block(&(Code){entry, &branch->body});
    add_call(&body, &entry->patch);
}

void build_wrapper(Entry *entry)
{
    EntryPoint *point = entry->point;
    Code code;
    point->wrapper = function_make(entry, point->name, &code);
    add_call(&code, &entry->main);
    if (point->patch_constants)
        add_patch_constants(&code);
    point->source->name = ARENA_JOIN(entry->linker->arena, "@", point->name);
}

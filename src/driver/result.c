/* A result's life: the one place that catches an abandoned compilation, and the accessors. */
#include "driver/result.h"

#include "base/json.h"
#include "base/render.h"

_Static_assert((int)HLSLC_ERROR == SEVERITY_ERROR, "severities are passed on as they are");

/* What is published is copied, since it may belong to the borrowed header. */

static void publish_dependencies(hlslc_result *result)
{
    const Sources *sources = &result->compilation.sources;
    VEC_EACH (i, sources->files)
        VEC_PUSH(&result->arena, result->dependencies,
                 arena_copy_string(&result->arena, sources->files.items[i]->path));
}

static void publish_diagnostics(hlslc_result *result)
{
    Compilation *compilation = &result->compilation;
    VEC_EACH (i, compilation->diagnostics) {
        const Diagnostic *diagnostic = &compilation->diagnostics.items[i];
        SourcePosition position = sources_resolve(&compilation->sources, diagnostic->loc);
        hlslc_diagnostic published = {
            .severity = (hlslc_severity)diagnostic->severity,
            .message = arena_copy_string(&result->arena, diagnostic->message),
            .warning = diagnostic->warning_name,
            .path = arena_copy_string(&result->arena, position.path),
            .line = position.line,
            .column = position.column,
        };
        VEC_PUSH(&result->arena, result->diagnostics, published);
    }
    Text text = {.arena = &result->arena};
    render_diagnostics(&text, compilation, result->request.color);
    result->texts[HLSLC_TEXT_MESSAGES] = text_string(&text);
}

static void publish_diagnostics_as_json(hlslc_result *result)
{
    Text text = {.arena = &result->arena};
    text_add_char(&text, '[');
    VEC_EACH (i, result->diagnostics) {
        const hlslc_diagnostic *diagnostic = &result->diagnostics.items[i];
        text_format(&text, "%s\n  {\"severity\": \"%s\", \"file\": ", i ? "," : "",
                    severity_name((Severity)diagnostic->severity));
        json_add_string(&text, diagnostic->path);
        text_format(&text, ", \"line\": %u, \"column\": %u, \"warning\": ", diagnostic->line,
                    diagnostic->column);
        json_add_string(&text, diagnostic->warning);
        text_add(&text, ", \"message\": ");
        json_add_string(&text, diagnostic->message);
        text_add_char(&text, '}');
    }
    text_add(&text, result->diagnostics.count ? "\n]\n" : "]\n");
    result->texts[HLSLC_TEXT_MESSAGES_JSON] = text_string(&text);
}

/* Kept apart from `setjmp`, after which a changed local variable has no certain value. */
typedef struct {
    const hlslc_options *options;
    void (*work)(hlslc_result *result, const void *input);
    const void *input;
    Arena first_arena; /* Until the result, which is its first allocation, takes it over. */
    hlslc_result *result;
} Production;

static void start_work(Production *production)
{
    hlslc_result *result = ARENA_NEW(&production->first_arena, hlslc_result);
    result->arena = production->first_arena;
    production->result = result;
    options_resolve(production->options, &result->arena, &result->request);
    compilation_init(&result->compilation, &result->arena, &result->request.options);
    if (result->request.problem)
        report_error(&result->compilation, 0, "%s", result->request.problem);
    else
        production->work(result, production->input);
}

static bool produce_within_memory(Production *production)
{
    jmp_buf escape;
    production->first_arena.escape = &escape;
    switch (setjmp(escape)) {
    case ESCAPE_OUT_OF_MEMORY:
        return false;
    case ESCAPE_NONE:
        start_work(production);
        break;
    default:
        break;
    }
    publish_dependencies(production->result);
    publish_diagnostics(production->result);
    if (request_wants(&production->result->request, HLSLC_TEXT_MESSAGES_JSON))
        publish_diagnostics_as_json(production->result);
    production->result->arena.escape = NULL;
    return true;
}

hlslc_result *result_produce(const hlslc_options *options,
                             void (*work)(hlslc_result *result, const void *input),
                             const void *input)
{
    if (!options_are_whole(options))
        return NULL;
    Production production = {options, work, input, {.allocator = options_allocator(options)}, NULL};
    bool is_complete = produce_within_memory(&production);
    if (production.result)
        precompiled_give_back(production.result->header);
    if (is_complete)
        return production.result;
    hlslc_result_destroy(production.result);
    return NULL;
}

void hlslc_result_destroy(hlslc_result *result)
{
    if (result)
        arena_release(&result->arena);
}

hlslc_status hlslc_result_status(const hlslc_result *result)
{
    if (!result)
        return HLSLC_OUT_OF_MEMORY;
    return result->compilation.error_count ? HLSLC_FAILURE : HLSLC_SUCCESS;
}

hlslc_phase hlslc_result_phase(const hlslc_result *result)
{
    return result ? result->phase : HLSLC_PHASE_PREPROCESS;
}

hlslc_stage hlslc_result_stage(const hlslc_result *result)
{
    return result ? (hlslc_stage)result->request.options.stage : HLSLC_STAGE_NONE;
}

const uint32_t *hlslc_result_words(const hlslc_result *result, size_t *count)
{
    Words words = hlslc_result_status(result) == HLSLC_SUCCESS ? result->words : (Words){0};
    *count = words.count;
    return words.items;
}

const hlslc_reflection *hlslc_result_reflection(const hlslc_result *result)
{
    return hlslc_result_status(result) == HLSLC_SUCCESS ? result->reflection : NULL;
}

const char *hlslc_result_text(const hlslc_result *result, hlslc_text text)
{
    if (!result)
        return text == HLSLC_TEXT_MESSAGES ? "error: out of memory\n" : "";
    return (unsigned)text < TEXT_COUNT && result->texts[text] ? result->texts[text] : "";
}

const hlslc_diagnostic *hlslc_result_diagnostic(const hlslc_result *result, size_t index)
{
    return result && index < result->diagnostics.count ? &result->diagnostics.items[index] : NULL;
}

const char *hlslc_result_dependency(const hlslc_result *result, size_t index)
{
    return result && index < result->dependencies.count ? result->dependencies.items[index] : NULL;
}

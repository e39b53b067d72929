/* Lays diagnostics out as Clang does, which editors and build tools already parse. */
#include "base/render.h"

#include <string.h>

enum {
    EXCERPT_REACH = 120,  /* Bytes shown on each side of the caret. */
    MACRO_CHAIN_ENDS = 3, /* Expansions shown at each end of a long chain. */
    TAB_WIDTH = 4
};

#define STYLE_PLAIN "\033[0m"
#define STYLE_BOLD "\033[1m"
#define STYLE_CARET "\033[1;32m"

static const struct {
    char name[8], style[8];
} severities[] = {[SEVERITY_NOTE] = {"note", "\033[1;36m"},
                  [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
                  [SEVERITY_ERROR] = {"error", "\033[1;31m"}};

typedef struct {
    Text *text;
    Sources *sources;
    bool colour;
    SourceLoc last_included_at; /* A chain is not repeated for the next message in its file. */
} Renderer;

const char *severity_name(Severity severity)
{
    return severities[severity].name;
}

static void set_style(Renderer *renderer, const char *style)
{
    if (renderer->colour)
        text_add(renderer->text, style);
}

/* Recursion is bounded by the limit on nested includes. */
static void add_include_chain(Renderer *renderer, SourceLoc included_at)
{
    if (!included_at)
        return;
    SourcePosition position = sources_resolve(renderer->sources, included_at);
    add_include_chain(renderer, position.included_at);
    text_format(renderer->text, "In file included from %s:%u:\n", position.path, position.line);
}

/* Adds source text that is safe for a terminal. Returns the column after it. */
static uint32_t add_visible(Text *text, const char *next, const char *end, uint32_t column)
{
    for (; next < end; next++) {
        unsigned char byte = (unsigned char)*next;
        if (byte == '\t') {
            uint32_t width = TAB_WIDTH - column % TAB_WIDTH;
            text_add_spaces(text, width);
            column += width;
        } else {
            text_add_bytes(text, byte < ' ' || byte == 0x7F ? " " : next, 1);
            column += (byte & 0xC0) != 0x80; /* A UTF-8 continuation takes no column. */
        }
    }
    return column;
}

static void add_excerpt(Renderer *renderer, SourcePosition position)
{
    Text *text = renderer->text;
    const char *caret = position.file->text + position.offset;
    const char *file_end = position.file->text + position.file->size;
    const char *end = caret;
    while (end < file_end && *end != '\n' && *end != '\r' && end - caret < EXCERPT_REACH)
        end++;

    uint32_t before = position.column - 1;
    uint32_t column = 0;
    if (before > EXCERPT_REACH) {
        before = EXCERPT_REACH;
        text_add(text, "... ");
        column = 4;
    }
    column = add_visible(text, caret - before, caret, column);
    add_visible(text, caret, end, column);
    text_add(text, end - caret == EXCERPT_REACH ? " ...\n" : "\n");
    text_add_spaces(text, column);
    set_style(renderer, STYLE_CARET);
    text_add_char(text, '^');
    set_style(renderer, STYLE_PLAIN);
    text_add_char(text, '\n');
}

static void add_message(Renderer *renderer, const Diagnostic *diagnostic)
{
    Text *text = renderer->text;
    SourcePosition position = sources_resolve(renderer->sources, diagnostic->loc);
    if (position.file && diagnostic->severity != SEVERITY_NOTE) {
        if (position.included_at != renderer->last_included_at)
            add_include_chain(renderer, position.included_at);
        renderer->last_included_at = position.included_at;
    }
    set_style(renderer, STYLE_BOLD);
    if (position.file)
        text_format(text, "%s:%u:%u: ", position.path, position.line, position.column);
    set_style(renderer, severities[diagnostic->severity].style);
    text_format(text, "%s: ", severity_name(diagnostic->severity));
    set_style(renderer,
              diagnostic->severity == SEVERITY_NOTE ? STYLE_PLAIN : STYLE_PLAIN STYLE_BOLD);
    text_add(text, diagnostic->message);
    if (diagnostic->warning_name)
        text_format(text, " [-W%s]", diagnostic->warning_name);
    set_style(renderer, STYLE_PLAIN);
    text_add_char(text, '\n');
    if (position.file)
        add_excerpt(renderer, position);
}

static void add_macro_note(Renderer *renderer, SourceLoc loc)
{
    const MacroUse *use = sources_macro_use(renderer->sources, loc);
    SourcePosition definition = sources_resolve(renderer->sources, use->definition);
    const char *name = definition.file->text + definition.offset;
    int length = (int)strcspn(name, "( \t\r\n\\");
    const char *message =
        arena_format(renderer->text->arena, "expanded from macro '%.*s'", length, name);
    add_message(renderer, &(Diagnostic){.severity = SEVERITY_NOTE,
                                        .loc = use->definition + (loc - use->first),
                                        .message = message});
}

static void add_macro_chain(Renderer *renderer, SourceLoc loc)
{
    Words chain = {0};
    for (const MacroUse *use; (use = sources_macro_use(renderer->sources, loc)); loc = use->use)
        VEC_PUSH(renderer->text->arena, chain, loc);
    for (uint32_t i = chain.count; i--;) {
        if (i < MACRO_CHAIN_ENDS || i + MACRO_CHAIN_ENDS >= chain.count)
            add_macro_note(renderer, chain.items[i]);
        else if (i == MACRO_CHAIN_ENDS)
            text_format(renderer->text, "note: %u more expansions are not shown\n",
                        chain.count - 2 * MACRO_CHAIN_ENDS);
    }
}

void render_diagnostics(Text *text, Compilation *compilation, bool colour)
{
    Renderer renderer = {.text = text, .sources = &compilation->sources, .colour = colour};
    VEC_EACH (i, compilation->diagnostics) {
        const Diagnostic *diagnostic = &compilation->diagnostics.items[i];
        add_message(&renderer, diagnostic);
        if (diagnostic->severity != SEVERITY_NOTE)
            add_macro_chain(&renderer, diagnostic->loc);
    }
}

/* Matches each argument with the longest name in the table that fits it, and calls that row's
 * handler. */
#include "arguments.h"

#include "files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RESPONSE_DEPTH = 16, MAX_RESPONSE_FILES = 4096 };

/* Adds the arguments to the parser's, with each @FILE replaced by what it holds. */
static void add_arguments(Parser *parser, size_t count, const char *const *arguments,
                          unsigned depth, unsigned *file_count)
{
    for (size_t i = 0; i < count && !parser->console->has_failed; i++) {
        if (arguments[i][0] != '@') {
            ARRAY_PUSH(parser->arguments, arguments[i]);
            continue;
        }
        const char *path = arguments[i] + 1;
        Buffer contents = {0};
        Strings words = {0};
        if (depth == MAX_RESPONSE_DEPTH || ++*file_count > MAX_RESPONSE_FILES)
            console_error(parser->console, "too many nested response files at '%s'", path);
        else if (console_read_text(parser->console, path, &contents) && contents.count)
            split_lines(&parser->pool, contents.items, &words);
        buffer_free(&contents);
        add_arguments(parser, words.count, words.items, depth + 1, file_count);
        memory_free((void *)words.items);
    }
}

static const char *skip_prefix(const char *name)
{
    return name + (name[0] == '-' && name[1] == '-' ? 2 : 1);
}

/* What is left of `argument` after the first name in `names`, or null if it starts otherwise. */
static const char *match_name(const Syntax *syntax, const char *names, const char *argument)
{
    bool ignores_case = syntax->long_names_ignore_case && names[1] == '-';
    if (syntax->takes_any_prefix) {
        names = skip_prefix(names);
        argument = skip_prefix(argument);
    }
    for (; *names && *names != ' '; names++, argument++)
        if (*names != *argument && !(ignores_case && *names == tolower((unsigned char)*argument)))
            return NULL;
    return argument;
}

static bool form_allows(Form form, const char *rest)
{
    if (form == FORM_FLAG)
        return !*rest;
    return form != FORM_SEPARATE || !*rest || *rest == ' ' || *rest == '=';
}

/* Letters that differ only in case share a bit. */
static uint32_t initial_bit(const char *name)
{
    return UINT32_C(1) << (*skip_prefix(name) & 31);
}

static const char *next_name(const char *name)
{
    while (*name > ' ') /* Names are too short for strchr to pay. */
        name++;
    return *name ? name + 1 : NULL;
}

/* Rows are summarised as the first search reaches them, and later searches skip most by that. */
static RowSummary summarize_row(Parser *parser, size_t row)
{
    if (row == parser->rows.count) {
        const char *names = parser->syntax->options[row].names;
        RowSummary summary = {0};
        for (const char *name = names; name; name = next_name(name)) {
            summary.initials |= initial_bit(name);
            summary.name_count++;
        }
        parser->rows.items[parser->rows.count++] = summary;
    }
    return parser->rows.items[row];
}

/* Sets `rest` to what follows the option's name. Of equal matches, the first is taken. */
static const Option *find_option(Parser *parser, const char *argument, const char **rest)
{
    const Syntax *syntax = parser->syntax;
    const Option *best = NULL;
    uint32_t initial = initial_bit(argument);
    for (size_t row = 0; row < syntax->option_count; row++) {
        RowSummary summary = summarize_row(parser, row);
        if (!(summary.initials & initial))
            continue;
        const Option *option = &syntax->options[row];
        for (const char *name = option->names; name;
             name = --summary.name_count ? next_name(name) : NULL) {
            const char *after = match_name(syntax, name, argument);
            if (!after || !form_allows(option->form, after) || (best && after <= *rest))
                continue;
            best = option;
            *rest = after;
            if (!*after || after[-1] == '=')
                return best;
        }
    }
    return best;
}

/* Puts the words of `text` before the arguments that are still to come. */
static void insert_words(Parser *parser, const char *text)
{
    Strings all = {0};
    for (size_t i = 0; i < parser->next; i++)
        ARRAY_PUSH(all, parser->arguments.items[i]);
    split_lines(&parser->pool, text, &all);
    for (size_t i = parser->next; i < parser->arguments.count; i++)
        ARRAY_PUSH(all, parser->arguments.items[i]);
    memory_free((void *)parser->arguments.items);
    parser->arguments = all;
}

static const char *first_value(Parser *parser, const Option *option, const char *rest)
{
    if (option->form == FORM_FLAG || option->form == FORM_JOINED)
        return rest;
    if (*rest == ' ' && strchr(option->operands, ' ')) {
        insert_words(parser, rest);
        return parser_take(parser);
    }
    if (*rest == '=' && option->form == FORM_SEPARATE)
        return rest + 1;
    rest += strspn(rest, " ");
    return *rest ? rest : parser_take(parser);
}

static bool is_recorded(const Option *option)
{
    while (option->names)
        option--;
    return option->value;
}

static void apply_option(Parser *parser, const Option *option, const char *rest)
{
    size_t first = parser->next - 1;
    parser->value = option->handle == handle_refusal ? "" : first_value(parser, option, rest);
    if (!option->handle || parser->console->has_failed)
        return;
    option->handle(parser, option);
    for (size_t i = is_recorded(option) ? first : parser->next; i < parser->next; i++) {
        buffer_add(&parser->transcript, parser->transcript.count ? " " : "");
        buffer_add(&parser->transcript, parser->arguments.items[i]);
    }
}

static void parse_argument(Parser *parser)
{
    const char *argument = parser->argument = parser_take(parser);
    bool has_dash = argument[0] == '-' && argument[1];
    bool has_slash = argument[0] == '/' && parser->syntax->takes_any_prefix;
    const char *rest = "";
    const Option *option = has_dash || has_slash ? find_option(parser, argument, &rest) : NULL;
    /* /Data/a.hlsl is more likely a file than the definition of a macro. */
    if (option && has_slash && strpbrk(rest, "/.") && file_exists(argument))
        option = NULL;
    if (option)
        apply_option(parser, option, rest);
    else if (has_dash)
        console_error(parser->console, "unknown option '%s'; see --help", argument);
    else if (*argument)
        parser->syntax->add_input(parser, argument);
}

static void *allocate_option(void *user, size_t size)
{
    (void)user;
    return memory_allocate(size);
}

static void release_option(void *user, void *block)
{
    (void)user;
    memory_free(block);
}

bool parser_run(Parser *parser, const Syntax *syntax, Console *console, void *settings,
                Arguments arguments)
{
    *parser = (Parser){.syntax = syntax, .console = console, .settings = settings};
    hlslc_allocator allocator = {allocate_option, release_option, NULL};
    parser->options = hlslc_options_create(syntax->dialect, &allocator);
    parser->rows.items =
        array_reserve(NULL, &parser->rows.capacity, syntax->option_count, sizeof(RowSummary));
    unsigned file_count = 0;
    add_arguments(parser, arguments.count, arguments.items, 0, &file_count);
    while (parser->next < parser->arguments.count && !console->has_failed && !parser->is_answered)
        parse_argument(parser);
    memory_free(parser->rows.items);
    if (parser->transcript.count)
        hlslc_options_set_text(parser->options, HLSLC_OPTION_COMMAND_LINE,
                               parser->transcript.items);
    return !console->has_failed && !parser->is_answered;
}

void parser_free(Parser *parser)
{
    hlslc_options_destroy(parser->options);
    memory_free((void *)parser->arguments.items);
    buffer_free(&parser->transcript);
    pool_free(&parser->pool);
}

const Choice *choice_find(const Choice *choices, const char *name)
{
    for (; choices->name[0]; choices++)
        if (strcmp(choices->name, name) == 0)
            return choices;
    return NULL;
}

const char *parser_peek(const Parser *parser, size_t ahead)
{
    size_t index = parser->next + ahead;
    return index < parser->arguments.count ? parser->arguments.items[index] : "";
}

const char *parser_take(Parser *parser)
{
    if (parser->next < parser->arguments.count)
        return parser->arguments.items[parser->next++];
    if (!parser->console->has_failed)
        console_error(parser->console, "a value is missing after '%s'", parser->argument);
    return "";
}

void parser_reject(Parser *parser, const char *text, const char *expected)
{
    if (!parser->console->has_failed)
        console_error(parser->console, "invalid value '%s' for '%s': expected %s", text,
                      parser->argument, expected);
}

uint32_t parser_number(Parser *parser, const char *text)
{
    unsigned long long number = is_number(text) ? strtoull(text, NULL, 10) : UINT32_MAX;
    if (number <= INT32_MAX)
        return (uint32_t)number;
    parser_reject(parser, text, "a number from 0 to 2147483647");
    return 0;
}

uint32_t parser_register_number(Parser *parser, const char *text)
{
    if (*text && strchr("bstu", *text) && is_number(text + 1))
        return parser_number(parser, text + 1);
    parser_reject(parser, text, "a register such as t3");
    return 0;
}

uint32_t parser_choose(Parser *parser, const char *text, const Choice *choices)
{
    const Choice *chosen = choice_find(choices, text);
    if (chosen)
        return chosen->value;
    Buffer names = {0};
    for (const Choice *choice = choices; choice->name[0]; choice++) {
        const char *separator = choice[1].name[0] ? ", " : " or ";
        buffer_format(&names, "%s%s", choice == choices ? "" : separator, choice->name);
    }
    parser_reject(parser, text, pool_adopt(&parser->pool, &names));
    return choices->value;
}

void handle_setting(Parser *parser, const Option *option)
{
    hlslc_options_set(parser->options, (hlslc_option)option->target, option->value);
}

void handle_text_setting(Parser *parser, const Option *option)
{
    if (!*parser->value && option->form == FORM_JOINED)
        parser_reject(parser, "", "a value in the same argument");
    hlslc_options_set_text(parser->options, (hlslc_text_option)option->target, parser->value);
}

void handle_number_setting(Parser *parser, const Option *option)
{
    hlslc_options_set(parser->options, (hlslc_option)option->target,
                      parser_number(parser, parser->value));
}

void handle_flag_field(Parser *parser, const Option *option)
{
    bool value = option->value;
    memcpy((char *)parser->settings + option->target, &value, sizeof value);
}

void handle_text_field(Parser *parser, const Option *option)
{
    if (!*parser->value)
        parser_reject(parser, "", option->operands);
    memcpy((char *)parser->settings + option->target, (const void *)&parser->value,
           sizeof parser->value);
}

void handle_refusal(Parser *parser, const Option *option)
{
    console_error(parser->console, "'%s' is not supported: %s", parser->argument, option->operands);
}

/* The option's `value` says whether a macro without a value is 1, or empty. */
void handle_define(Parser *parser, const Option *option)
{
    const char *equals = strchr(parser->value, '=');
    const char *name = parser->value;
    if (equals)
        name = pool_copy(&parser->pool, name, (size_t)(equals - name));
    if (!*name)
        parser_reject(parser, parser->value, "a macro's name");
    hlslc_options_define(parser->options, name, equals ? equals + 1 : option->value ? "1" : "");
}

void handle_undefine(Parser *parser, const Option *option)
{
    (void)option;
    if (!*parser->value)
        parser_reject(parser, "", "a macro's name");
    hlslc_options_define(parser->options, parser->value, NULL);
}

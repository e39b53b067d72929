/* --help, which is printed from a program's table of options, and --version. */
#include "arguments.h"

#include <string.h>

enum { HELP_COLUMN = 34 };

static void print_option(Buffer *output, const Option *option)
{
    size_t start = output->count;
    buffer_add(output, "  ");
    for (const char *name = option->names; *name; name++)
        buffer_format(output, *name == ' ' ? ",%c" : "%c", *name);
    bool is_spaced = option->form == FORM_SEPARATE || option->form == FORM_EITHER;
    buffer_format(output, "%s%s", is_spaced ? " " : "", option->operands);
    size_t width = output->count - start;
    if (width + 2 > HELP_COLUMN) {
        buffer_add(output, "\n");
        width = 0;
    }
    buffer_format(output, "%*s%s\n", (int)(HELP_COLUMN - width), "", option->help);
}

static void print_ignored_options(Buffer *output, const Syntax *syntax)
{
    enum { LINE_WIDTH = 98 };
    buffer_add(output, "\nAccepted, with no effect:");
    size_t width = LINE_WIDTH;
    for (size_t i = 0; i < syntax->option_count; i++) {
        const char *name = syntax->options[i].handle ? NULL : syntax->options[i].names;
        while (name && *name) {
            size_t length = strcspn(name, " ");
            bool wraps = width + length >= LINE_WIDTH;
            buffer_format(output, "%s %.*s", wraps ? "\n " : "", (int)length, name);
            width = (wraps ? 1 : width) + 1 + length;
            name += length + (name[length] == ' ');
        }
    }
    buffer_add(output, "\n");
}

void handle_help(Parser *parser, const Option *option)
{
    (void)option;
    const Syntax *syntax = parser->syntax;
    Buffer *output = &parser->console->output;
    buffer_add(output, syntax->usage);
    for (size_t i = 0; i < syntax->option_count; i++) {
        if (!syntax->options[i].names)
            buffer_format(output, "\n%s:\n", syntax->options[i].help);
        else if (syntax->options[i].help)
            print_option(output, &syntax->options[i]);
    }
    print_ignored_options(output, syntax);
    parser->is_answered = true;
}

/* With a `value`, the option asks for the number alone. */
void handle_version(Parser *parser, const Option *option)
{
    if (!option->value)
        buffer_format(&parser->console->output, "%s ", parser->syntax->name);
    buffer_format(&parser->console->output, "%s\n", hlslc_version());
    parser->is_answered = true;
}

/* The argument parser that all three programs share. A program is a table of options. */
#ifndef HLSLC_CLI_ARGUMENTS_H
#define HLSLC_CLI_ARGUMENTS_H

#include "console.h"
#include "hlslc/hlslc.h"
#include "words.h"

typedef struct {
    const char *const *items;
    size_t count;
} Arguments;

typedef struct Parser Parser;
typedef struct Option Option;

typedef enum {
    FORM_FLAG,     /* -x */
    FORM_JOINED,   /* -xVALUE */
    FORM_SEPARATE, /* -x VALUE, and also -x=VALUE and "-x VALUE" */
    FORM_EITHER    /* Joined or separate. */
} Form;

typedef void Handler(Parser *parser, const Option *option);

struct Option {
    const char *names; /* Separated by spaces. Null in a heading. */
    Form form;
    const char *operands;   /* For the help. With a space in it, there are several. */
    Handler *handle;        /* Null if the option has no effect. */
    uint32_t target, value; /* For the handler. */
    const char *help;       /* Null leaves the option out of the help. */
};

/* The rows of a table. A SETTING goes to the library, and a FIELD to the program's own struct.
 * Debug information records the options under a HEADING. Those under an UNRECORDED_HEADING, such
 * as where the outputs go, must not change the module. */
/* clang-format off */
#define HEADING(text) {NULL, FORM_FLAG, NULL, NULL, 0, true, text}
#define UNRECORDED_HEADING(text) {NULL, FORM_FLAG, NULL, NULL, 0, false, text}
#define FLAG(names, handler, value, help) {names, FORM_FLAG, "", handler, 0, value, help}
#define VALUE(names, form, operands, handler, help) {names, form, operands, handler, 0, 0, help}
#define IGNORED(names, form, operands) {names, form, operands, NULL, 0, 0, NULL}
#define REFUSED(names, form, reason) {names, form, reason, handle_refusal, 0, 0, NULL}
#define SETTING(names, option, value, help) \
    {names, FORM_FLAG, "", handle_setting, HLSLC_OPTION_##option, value, help}
#define TEXT_SETTING(names, form, operand, option, help) \
    {names, form, operand, handle_text_setting, HLSLC_OPTION_##option, 0, help}
#define FLAG_FIELD(names, member, help) \
    {names, FORM_FLAG, "", handle_flag_field, offsetof(Settings, member), 1, help}
#define TEXT_FIELD(names, form, operand, member, help) \
    {names, form, operand, handle_text_field, offsetof(Settings, member), 0, help}
/* clang-format on */

typedef struct {
    const char *name;
    const char *usage;
    hlslc_dialect dialect;
    const Option *options;
    size_t option_count;
    bool takes_any_prefix;       /* -x, --x and /x are one option. */
    bool long_names_ignore_case; /* Those that start with --. */
    void (*add_input)(Parser *parser, const char *path);
} Syntax;

typedef struct {
    uint32_t initials; /* A bit for the first letter of each name. */
    uint32_t name_count;
} RowSummary;

struct Parser {
    const Syntax *syntax;
    Console *console;
    Pool pool;              /* Holds what is read from response files, and what handlers make. */
    hlslc_options *options; /* What the arguments have said to the library. */
    void *settings;         /* What they have said to the program. */
    bool is_answered;       /* --help or --version has left nothing more to do. */
    Strings arguments;
    size_t next;
    ARRAY(RowSummary) rows; /* Only while it runs. */
    const char *argument;   /* The option at hand, as written. */
    const char *value;      /* Its first value. */
    Buffer transcript;      /* The options so far that bear on the module. */
};

/* Returns false if the program should end: after an error, the help or the version. The arguments
 * must outlast the parser, which must be freed either way. */
bool parser_run(Parser *parser, const Syntax *syntax, Console *console, void *settings,
                Arguments arguments);
void parser_free(Parser *parser);

/* For handlers. After an error, they give harmless values and no further message. */

typedef struct {
    char name[24]; /* Empty after the last one. */
    uint32_t value;
} Choice;

const Choice *choice_find(const Choice *choices, const char *name);

/* The argument `ahead` places on, or "" past the end. */
const char *parser_peek(const Parser *parser, size_t ahead);
const char *parser_take(Parser *parser);
/* A decimal number up to INT32_MAX. */
uint32_t parser_number(Parser *parser, const char *text);
/* The 3 of "t3". */
uint32_t parser_register_number(Parser *parser, const char *text);
uint32_t parser_choose(Parser *parser, const char *text, const Choice *choices);
void parser_reject(Parser *parser, const char *text, const char *expected);

Handler handle_setting, handle_number_setting, handle_text_setting, handle_flag_field,
    handle_text_field, handle_refusal, handle_define, handle_undefine, handle_help, handle_version;

#endif

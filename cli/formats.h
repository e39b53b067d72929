/* The forms in which the programs write a result. */
#ifndef HLSLC_CLI_FORMATS_H
#define HLSLC_CLI_FORMATS_H

#include "hlslc/hlslc.h"
#include "memory.h"

typedef enum {
    FORMAT_TEXT, /* One of the library's texts. */
    FORMAT_BINARY,
    FORMAT_BYTE_HEADER,  /* DXC's -Fh. */
    FORMAT_WORD_HEADER,  /* glslang's -x, and with a name, --vn. */
    FORMAT_NUMBERS,      /* glslc's -mfmt=num. */
    FORMAT_INITIALIZER,  /* glslc's -mfmt=c. */
    FORMAT_DEPENDENCIES, /* A rule that Make and Ninja both read. */
    FORMAT_DEPENDENCIES_AND_EMPTY_RULES,
    FORMAT_INCLUDES /* The included files, one a line. */
} Format;

typedef struct {
    Format format;
    hlslc_text text;
    const char *name; /* A header's variable, or a rule's targets as the rule spells them. */
    const char *path; /* "-" for standard output; null for among the messages. */
} Product;

bool product_is_file(const Product *product);
void format_product(Buffer *buffer, const Product *product, const hlslc_result *result);

/* Adds a path as a rule must spell it. */
void format_rule_path(Buffer *buffer, const char *path);
const char *rule_target(Pool *pool, const char *path);

/* `file(line,column): error: message`, which Visual Studio follows. */
void format_msvc_messages(Buffer *buffer, const hlslc_result *result);

#endif

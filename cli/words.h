/* The words of response files, batch files and options' values. */
#ifndef HLSLC_CLI_WORDS_H
#define HLSLC_CLI_WORDS_H

#include "memory.h"

/* Splits one line as a shell would, and returns the start of the next. A backslash escapes only
 * quotes, spaces and line ends, so that Windows paths need no care. `#` starts a comment where a
 * word could start. */
const char *split_line(Pool *pool, const char *text, Strings *words);
void split_lines(Pool *pool, const char *text, Strings *words);

bool is_number(const char *text);
/* Of the C identifier that starts `text`; 0 if none does. */
size_t identifier_length(const char *text);
bool is_identifier(const char *text);

#endif

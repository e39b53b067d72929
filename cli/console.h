/* What a program has to say, held back so that each job's messages stay together. */
#ifndef HLSLC_CLI_CONSOLE_H
#define HLSLC_CLI_CONSOLE_H

#include "memory.h"

typedef struct {
    const char *speaker; /* What starts each error: the program's name, or a place in a batch. */
    Buffer output, messages;
    bool has_failed;
} Console;

void console_error(Console *console, const char *format, ...) PRINTF_LIKE(2);
/* Writes both streams and empties them. It is an error if the output cannot be written. */
bool console_flush(Console *console);
void console_free(Console *console);

/* Reads a response file or a batch file, or reports why it cannot. */
bool console_read_text(Console *console, const char *path, Buffer *text);

#endif

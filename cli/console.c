/* Held-back output and messages. */
#include "console.h"

#include "files.h"

#include <errno.h>
#include <string.h>

void console_error(Console *console, const char *format, ...)
{
    buffer_format(&console->messages, "%s: error: ", console->speaker);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&console->messages, format, arguments);
    va_end(arguments);
    buffer_add(&console->messages, "\n");
    console->has_failed = true;
}

void console_flush(Console *console)
{
    if (!stream_write(STREAM_OUTPUT, &console->output))
        console_error(console, "cannot write to standard output: %s", strerror(errno));
    (void)stream_write(STREAM_ERROR, &console->messages);
    buffer_free(&console->output);
    buffer_free(&console->messages);
}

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

bool console_flush(Console *console)
{
    bool is_written = stream_write(STREAM_OUTPUT, &console->output);
    if (!is_written)
        console_error(console, "cannot write to standard output: %s", strerror(errno));
    (void)stream_write(STREAM_ERROR, &console->messages);
    console_free(console);
    return is_written;
}

void console_free(Console *console)
{
    buffer_free(&console->output);
    buffer_free(&console->messages);
}

bool console_read_text(Console *console, const char *path, Buffer *text)
{
    const char *problem = NULL;
    if (!file_read(path, text))
        problem = strerror(errno);
    else if (text->count && strlen(text->items) < text->count)
        problem = "it has a zero byte; save it as UTF-8";
    if (problem)
        console_error(console, "cannot read '%s': %s", path, problem);
    return !problem;
}

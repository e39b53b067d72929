/* Any batch file gives tasks or messages. The tasks are not run. */
#include "cli/batch.h"
#include "fuzz/input.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A response file would be read from the disk. */
    if (memchr(data, '@', size))
        return 0;
    char *text = input_text(data, size);
    Console console = {.speaker = "hlslc"};
    Batch batch = {.settings = {.path = "batch.txt"}};
    batch_parse(&batch, &console, text);
    require(!batch.has_bad_line || console.messages.count, "a bad line with no message", text);
    batch_clear(&batch);
    console_free(&console);
    free(text);
    return 0;
}

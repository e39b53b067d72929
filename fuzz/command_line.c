/* No arguments crash a program, or make it report an error and succeed. The programs really run,
 * so they get a folder of their own, and no argument that could name a path outside it. */
#include "cli/dxc.h"
#include "cli/programs.h"
#include "cli/words.h"
#include "fuzz/input.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void write_shader(const char *path)
{
    static const char source[] = "Texture2D t : register(t0); float4 k;\n"
                                 "float4 main() : SV_Target { return t[uint2(k.xy)]; }\n";
    FILE *file = fopen(path, "w");
    require(file && fputs(source, file) >= 0 && !fclose(file), "cannot write", path);
}

static void empty_folder(void)
{
    DIR *folder = opendir(".");
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        unlink(entry->d_name);
    require(folder && !closedir(folder), "cannot list", "the folder");
}

/* --watch never returns. */
static bool would_watch(Arguments arguments)
{
    Console console = {.speaker = "hlslc"};
    DxcCommand command;
    bool watches = dxc_parse(&command, &console, arguments, NULL) && command.batch.watches;
    dxc_free(&command);
    console_free(&console);
    return watches;
}

static void run_programs(Arguments arguments)
{
    int (*const programs[])(Console *, size_t, const char *const *) = {run_hlslc, run_glslang,
                                                                       run_glslc};
    for (size_t i = would_watch(arguments); i < COUNT_OF(programs); i++) {
        write_shader("a.hlsl");
        write_shader("b.frag.hlsl");
        Console console = {0};
        int status = programs[i](&console, arguments.count, arguments.items);
        require(status || !console.has_failed, "an error with a status of 0",
                console.messages.count ? console.messages.items : "");
        console_free(&console);
        empty_folder();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (memchr(data, '/', size) || memchr(data, '\\', size) || memmem(data, size, "..", 2))
        return 0;
    char folder[] = "/tmp/hlslc-fuzz-XXXXXX";
    int home = open(".", O_RDONLY);
    require(freopen("/dev/null", "r", stdin) && mkdtemp(folder) && !chdir(folder), "cannot enter",
            folder);

    char *text = input_text(data, size);
    Pool pool = {0};
    Strings words = {0};
    split_lines(&pool, text, &words);
    run_programs((Arguments){words.items, words.count});
    memory_free((void *)words.items);
    pool_free(&pool);
    free(text);

    require(!fchdir(home) && !close(home) && !rmdir(folder), "cannot remove", folder);
    return 0;
}

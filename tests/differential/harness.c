/* The compiler and the validator run as processes, so a crash in either is only a finding. */
#include "harness.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MAX_ARGUMENTS = 32, MAX_WORDS = 1 << 20, TIME_LIMIT_SECONDS = 120 };

static _Noreturn void fail(const char *what)
{
    perror(what);
    exit(2);
}

static void interrupt_waiting(int signal_number)
{
    (void)signal_number;
}

void harness_open(Harness *harness, const char *compiler, const char *validator)
{
    *harness = (Harness){.compiler = compiler, .validator = validator};
    /* Each shader runs once, so the driver's time goes on compiling it. */
    setenv("GALLIVM_PERF", "nopt", 0);
    setenv("LP_NUM_THREADS", "0", 0);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    if (!gpu_open(&harness->gpu)) {
        (void)fputs("lavapipe is not installed\n", stderr);
        exit(2);
    }
    const char *parent = getenv("TMPDIR");
    (void)snprintf(harness->folder, sizeof harness->folder, "%s/hlslc-XXXXXX",
                   parent ? parent : "/tmp");
    if (!mkdtemp(harness->folder))
        fail(harness->folder);
    (void)snprintf(harness->source, PATH_SIZE, "%s/shader.hlsl", harness->folder);
    (void)snprintf(harness->module, PATH_SIZE, "%s/shader.spv", harness->folder);
    (void)snprintf(harness->log, PATH_SIZE, "%s/log", harness->folder);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt_waiting}, NULL);
}

void harness_close(Harness *harness)
{
    gpu_close(&harness->gpu);
    unlink(harness->source);
    unlink(harness->module);
    unlink(harness->log);
    rmdir(harness->folder);
}

FILE *harness_source(const Harness *harness)
{
    FILE *file = fopen(harness->source, "w");
    if (!file)
        fail(harness->source);
    return file;
}

static size_t read_file(const char *path, void *bytes, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(path);
    size_t size = fread(bytes, 1, capacity, file);
    (void)fclose(file);
    return size;
}

/* Its output becomes the report if it fails. */
static bool succeeds(Harness *harness, const char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, harness->log,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t process;
    if (posix_spawnp(&process, arguments[0], &actions, NULL, (char *const *)arguments, environ))
        fail(arguments[0]);
    posix_spawn_file_actions_destroy(&actions);

    int status = 0;
    alarm(TIME_LIMIT_SECONDS);
    while (waitpid(process, &status, 0) < 0)
        kill(process, SIGKILL);
    alarm(0);
    if (status == 0)
        return true;
    size_t size = read_file(harness->log, harness->report, REPORT_SIZE - 1);
    harness->report[size] = 0;
    if (!size)
        (void)snprintf(harness->report, REPORT_SIZE, "wait status %d", status);
    return false;
}

Outcome harness_run(Harness *harness, const char *const *options, const GpuInputs *inputs,
                    uint32_t groups)
{
    const char *arguments[MAX_ARGUMENTS] = {
        harness->compiler, "-spirv", "-Tcs_6_6",      "-fspv-target-env=vulkan1.1",
        "-no-warnings",    "-Fo",    harness->module, harness->source};
    size_t count = 0;
    while (arguments[count])
        count++;
    while (*options)
        arguments[count++] = *options++;
    if (!succeeds(harness, arguments))
        return NOT_COMPILED;
    if (!succeeds(harness, (const char *[]){harness->validator, "--target-env", "vulkan1.1",
                                            "--scalar-block-layout", harness->module, NULL}))
        return INVALID;

    static uint32_t words[MAX_WORDS];
    size_t size = read_file(harness->module, words, sizeof words);
    GpuShader shader = {.words = words, .word_count = size / sizeof *words, .entry_point = "main"};
    strcpy(harness->report, "the driver refuses the module");
    return gpu_dispatch(&harness->gpu, &shader, inputs, (uint32_t[]){groups, 1, 1}) ? RAN : REFUSED;
}

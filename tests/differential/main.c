/* The differential tester's command line, and the worker processes that try its seeds. */
#include "trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char usage[] =
    "usage: differential [-s FIRST_SEED] [-n COUNT] [-z SIZE] [-f FAILURES] [-v SPIRV_VAL] [-k]\n"
    "                    [-p] COMPILER\n"
    "  -z  the most statements that a function is given (default 6)\n"
    "  -f  stop after this many failures (default 1)\n"
    "  -k  keep failing programs whole, without reducing them\n"
    "  -p  print the programs, and run nothing\n";

typedef struct {
    uint64_t first_seed, count, most_failures;
    uint32_t size;
    const char *compiler, *validator;
    bool keeps_whole, only_prints;
} Settings;

static bool read_settings(int count, char **arguments, Settings *settings)
{
    for (int letter; (letter = getopt(count, arguments, "s:n:z:f:v:kp")) != -1;) {
        uint64_t number = optarg ? strtoull(optarg, NULL, 10) : 0;
        /* clang-format off */
        switch (letter) {
        case 's': settings->first_seed = number; break;
        case 'n': settings->count = number; break;
        case 'z': settings->size = (uint32_t)number; break;
        case 'f': settings->most_failures = number; break;
        case 'v': settings->validator = optarg; break;
        case 'k': settings->keeps_whole = true; break;
        case 'p': settings->only_prints = true; break;
        default:  return false;
        }
        /* clang-format on */
    }
    settings->compiler = arguments[optind];
    return settings->size && settings->count && settings->most_failures &&
           (settings->only_prints || optind + 1 == count);
}

static void print_programs(const Settings *settings)
{
    for (uint64_t i = 0; i < settings->count; i++) {
        Program program;
        program_generate(&program, settings->first_seed + i, settings->size);
        trial_write_source(&program, "-O3", stdout);
        program_free(&program);
    }
}

/* Tries the programs from `first` on, and sends a byte for each: whether it passed. */
static _Noreturn void work(const Settings *settings, uint64_t first, uint64_t failed, int channel)
{
    static Harness harness;
    harness_open(&harness, settings->compiler, settings->validator);
    for (uint64_t i = first; i < settings->count && failed < settings->most_failures; i++) {
        Program program;
        program_generate(&program, settings->first_seed + i, settings->size);
        bool passed = trial_passes(&harness, &program, !settings->keeps_whole);
        program_free(&program);
        failed += !passed;
        if (write(channel, &passed, 1) != 1)
            break;
    }
    harness_close(&harness);
    exit(0);
}

/* The driver runs in a worker process, which is replaced if it crashes. Returns its status. */
static int supervise(const Settings *settings, uint64_t *tried, uint64_t *failed)
{
    int channel[2], status = 0;
    (void)fflush(stdout);
    pid_t worker = pipe(channel) ? -1 : fork();
    if (worker < 0) {
        perror("cannot start a worker");
        exit(2);
    }
    if (!worker) {
        close(channel[0]);
        work(settings, *tried, *failed, channel[1]);
    }
    close(channel[1]);
    for (bool passed; read(channel[0], &passed, 1) == 1; ++*tried)
        *failed += !passed;
    close(channel[0]);
    waitpid(worker, &status, 0);
    return status;
}

int main(int count, char **arguments)
{
    Settings settings = {
        .first_seed = 1, .count = 100, .most_failures = 1, .size = 6, .validator = "spirv-val"};
    if (!read_settings(count, arguments, &settings)) {
        (void)fputs(usage, stderr);
        return 2;
    }
    if (settings.only_prints) {
        print_programs(&settings);
        return 0;
    }
    uint64_t tried = 0, failed = 0;
    while (tried < settings.count && failed < settings.most_failures) {
        int status = supervise(&settings, &tried, &failed);
        if (WIFEXITED(status) && WEXITSTATUS(status))
            return WEXITSTATUS(status);
        if (WIFSIGNALED(status)) {
            printf("FAILED: seed %" PRIu64 " ends the driver's process with signal %d\n",
                   settings.first_seed + tried++, WTERMSIG(status));
            failed++;
        }
    }
    printf("%" PRIu64 " programs from seed %" PRIu64 ", %" PRIu64 " failed\n", tried,
           settings.first_seed, failed);
    return failed != 0;
}

/* Runs a command several times, and prints its best wall time in seconds and its peak memory in
 * KiB. A child's peak counts its parent's memory, so the parent must be this small. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        (void)fputs("usage: measure RUNS COMMAND...\n", stderr);
        return EXIT_FAILURE;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

    double best = 0;
    struct rusage usage = {0};
    for (long runs = strtol(argv[1], NULL, 10); runs > 0; runs--) {
        double start = now();
        pid_t child = 0;
        int status = 0;
        if (posix_spawn(&child, argv[2], &actions, NULL, argv + 2, environ) ||
            wait4(child, &status, 0, &usage) != child || status)
            return EXIT_FAILURE;
        double seconds = now() - start;
        if (best == 0 || seconds < best)
            best = seconds;
    }
    printf("%.9f %ld\n", best, usage.ru_maxrss);
    return EXIT_SUCCESS;
}

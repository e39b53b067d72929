/* The differential tester: generates programs, runs each on lavapipe without and with
 * optimisation, and compares every buffer with what the interpreter worked out. */
#include "harness.h"
#include "program.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BUFFER_WORDS = 1024, MAX_OPTIONS = 8, PADDING = 0x5A };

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

typedef struct {
    Harness harness;
    const char *level;
    Outcome outcome;
    char complaint[REPORT_SIZE];
} Trial;

static void list_options(const Program *program, const char *level, const char **options)
{
    static const char *const layouts[LAYOUT_COUNT] = {[LAYOUT_GL] = "-fvk-use-gl-layout",
                                                      [LAYOUT_DX] = "-fvk-use-dx-layout",
                                                      [LAYOUT_SCALAR] = "-fvk-use-scalar-layout"};
    *options++ = level;
    *options++ = "-HV";
    *options++ = program->is_2021 ? "2021" : "2018";
    if (program->is_row_major)
        *options++ = "-Zpr";
    if (program->has_wide_types)
        *options++ = "-enable-16bit-types";
    if (program->has_debug_info)
        *options++ = "-fspv-debug=vulkan-with-source";
    *options++ = layouts[program->layout];
    *options = NULL;
}

static void write_source(const Program *program, const char *level, FILE *file)
{
    const char *options[MAX_OPTIONS];
    list_options(program, level, options);
    (void)fprintf(file, "// Seed %" PRIu64 ": -T cs_6_6", program->seed);
    for (const char **option = options; *option; option++)
        (void)fprintf(file, " %s", *option);
    (void)fputc('\n', file);
    program_print(program, file);
}

static void encode(const Program *program, const Variable *buffer, const Cell *cells,
                   uint32_t *words)
{
    uint32_t offsets[MAX_CELLS], size = buffer->type->size;
    uint32_t stride = layout_buffer(program, buffer, offsets);
    memset(words, PADDING, BUFFER_WORDS * sizeof *words);
    for (uint32_t i = 0; i < size * (buffer->storage == STORAGE_UNIFORM ? 1 : INVOCATIONS); i++) {
        uint32_t *word = &words[(i / size * stride + offsets[i % size]) / sizeof *words];
        *word = (uint32_t)cells[i].u;
        if (type_of_cell(buffer->type, i % size)->base == FLOAT)
            memcpy(word, &(float){(float)cells[i].f}, sizeof *word);
    }
}

/* A device may lose the sign of a float's zero. The same bits as an integer mean something else,
 * which encoding each such cell as a one brings out. */
static bool buffer_is_right(const Program *program, const Variable *buffer, const uint32_t *words,
                            char *report)
{
    uint32_t expected[BUFFER_WORDS], marks[BUFFER_WORDS];
    Cell zeros[INVOCATIONS * MAX_CELLS];
    for (uint32_t i = 0; i < INVOCATIONS * buffer->type->size; i++) {
        bool is_float = type_of_cell(buffer->type, i % buffer->type->size)->base == FLOAT;
        zeros[i] = is_float && buffer->cells[i].f == 0 ? (Cell){.f = -0.0} : (Cell){0};
    }
    encode(program, buffer, buffer->cells, expected);
    encode(program, buffer, zeros, marks);
    for (uint32_t i = 0; i < BUFFER_WORDS; i++) {
        if (words[i] == expected[i] || (words[i] ^ expected[i]) == marks[i])
            continue;
        (void)snprintf(report, REPORT_SIZE, "word %u of binding %u is %#x, not %#x", i,
                       buffer->binding, words[i], expected[i]);
        return false;
    }
    return true;
}

/* The program has just been interpreted. */
static Outcome try_program(const Program *program, Harness *harness, const char *level)
{
    static uint32_t memory[MAX_GLOBALS][BUFFER_WORDS];
    GpuResource resources[MAX_GLOBALS];
    for (uint32_t i = 0; i < program->buffer_count; i++) {
        const Variable *buffer = program->buffers[i];
        encode(program, buffer, buffer->contents, memory[i]);
        resources[i] = (GpuResource){.binding = i,
                                     .type = buffer->storage == STORAGE_UNIFORM
                                                 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                 : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                     .bytes = memory[i],
                                     .size = sizeof memory[i]};
    }
    FILE *source = harness_source(harness);
    write_source(program, level, source);
    (void)fclose(source);

    const char *options[MAX_OPTIONS];
    list_options(program, level, options);
    GpuInputs inputs = {.resources = resources, .resource_count = program->buffer_count};
    Outcome outcome = harness_run(harness, options, &inputs, 1);
    for (uint32_t i = 0; outcome == RAN && i < program->buffer_count; i++) {
        if (!buffer_is_right(program, program->buffers[i], memory[i], harness->report))
            outcome = WRONG;
    }
    return outcome;
}

/* The letters of a report's first line, which stay the same while a program shrinks. */
static void summarize(const char *report, char *summary)
{
    for (; *report && *report != '\n' && *report != '\''; report++) {
        if (isalpha((unsigned char)*report))
            *summary++ = *report;
    }
    *summary = 0;
}

static bool fails_alike(const Program *program, void *context)
{
    Trial *trial = context;
    char complaint[REPORT_SIZE];
    if (try_program(program, &trial->harness, trial->level) != trial->outcome)
        return false;
    summarize(trial->harness.report, complaint);
    return trial->outcome == WRONG || !strcmp(complaint, trial->complaint);
}

static void print_buffers(const Program *program)
{
    for (uint32_t i = 0; i < program->buffer_count; i++) {
        const Variable *buffer = program->buffers[i];
        uint32_t size = buffer->type->size;
        if (buffer->storage != STORAGE_WRITABLE && !buffer->uses)
            continue;
        printf("// Binding %u starts as", i);
        for (uint32_t j = 0; j < size * (buffer->storage == STORAGE_UNIFORM ? 1 : INVOCATIONS);
             j++) {
            Cell cell = buffer->contents[j];
            bool is_float = type_of_cell(buffer->type, j % size)->base == FLOAT;
            printf("%s %.10g", j && j % size == 0 ? ";" : "", is_float ? cell.f : (double)cell.i);
        }
        putchar('\n');
    }
}

static void report_failure(Trial *trial, Program *program, bool reduces)
{
    static const char *const names[] = {[NOT_COMPILED] = "does not compile",
                                        [INVALID] = "is invalid",
                                        [REFUSED] = "does not run",
                                        [WRONG] = "is wrong"};
    if (reduces) {
        summarize(trial->harness.report, trial->complaint);
        program_reduce(program, fails_alike, trial);
        program_interpret(program);
        try_program(program, &trial->harness, trial->level);
    }
    printf("FAILED: seed %" PRIu64 " %s at %s: %s\n", program->seed, names[trial->outcome],
           trial->level, trial->harness.report);
    write_source(program, trial->level, stdout);
    print_buffers(program);
    (void)fflush(stdout);
}

static bool passes(Trial *trial, const Settings *settings, uint64_t seed)
{
    static const char *const levels[] = {"-Od", "-O3"};
    Program program;
    program_generate(&program, seed, settings->size);
    trial->outcome = RAN;
    for (uint32_t i = 0; i < COUNT_OF(levels) && trial->outcome == RAN; i++) {
        trial->level = levels[i];
        trial->outcome = try_program(&program, &trial->harness, trial->level);
    }
    if (trial->outcome != RAN)
        report_failure(trial, &program, !settings->keeps_whole);
    program_free(&program);
    return trial->outcome == RAN;
}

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
        write_source(&program, "-O3", stdout);
        program_free(&program);
    }
}

/* Tries the programs from `first` on, and sends a byte for each: whether it passed. */
static _Noreturn void work(const Settings *settings, uint64_t first, uint64_t failed, int channel)
{
    static Trial trial;
    harness_open(&trial.harness, settings->compiler, settings->validator);
    for (uint64_t i = first; i < settings->count && failed < settings->most_failures; i++) {
        bool passed = passes(&trial, settings, settings->first_seed + i);
        failed += !passed;
        if (write(channel, &passed, 1) != 1)
            break;
    }
    harness_close(&trial.harness);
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

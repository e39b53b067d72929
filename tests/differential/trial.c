/* Runs a program on lavapipe without and with optimisation, and compares every buffer with what
 * the interpreter worked out. */
#include "trial.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { BUFFER_WORDS = 1024, MAX_OPTIONS = 8, PADDING = 0x5A };

static const uint32_t negative_zero = 0x80000000;

typedef struct {
    Harness *harness;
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

void trial_write_source(const Program *program, const char *level, FILE *file)
{
    const char *options[MAX_OPTIONS];
    list_options(program, level, options);
    (void)fprintf(file, "// Seed %" PRIu64 ": -T cs_6_6", program->seed);
    for (const char **option = options; *option; option++)
        (void)fprintf(file, " %s", *option);
    (void)fputc('\n', file);
    program_print(program, file);
}

/* A uniform buffer has one element, and any other has one for each invocation. */
static uint32_t count_cells(const Variable *buffer)
{
    return buffer->type->size * (buffer->storage == STORAGE_UNIFORM ? 1 : INVOCATIONS);
}

static void encode(const Program *program, const Variable *buffer, const Cell *cells,
                   uint32_t *words)
{
    uint32_t offsets[MAX_CELLS], size = buffer->type->size;
    uint32_t stride = layout_buffer(program, buffer, offsets);
    memset(words, PADDING, BUFFER_WORDS * sizeof *words);
    for (uint32_t i = 0; i < count_cells(buffer); i++) {
        uint32_t *word = &words[(i / size * stride + offsets[i % size]) / sizeof *words];
        *word = (uint32_t)cells[i].u;
        if (type_of_cell(buffer->type, i % size)->base == FLOAT)
            memcpy(word, &(float){(float)cells[i].f}, sizeof *word);
    }
}

/* A device may lose the sign of a float's zero. Only in `marks` can those words be told from
 * integers: there they alone are negative zeros. */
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
        uint32_t ignored = marks[i] == negative_zero ? negative_zero : 0;
        if ((words[i] | ignored) == (expected[i] | ignored))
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
    trial_write_source(program, level, source);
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
    if (try_program(program, trial->harness, trial->level) != trial->outcome)
        return false;
    summarize(trial->harness->report, complaint);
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
        for (uint32_t j = 0; j < count_cells(buffer); j++) {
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
        summarize(trial->harness->report, trial->complaint);
        program_reduce(program, fails_alike, trial);
        program_interpret(program);
        try_program(program, trial->harness, trial->level);
    }
    printf("FAILED: seed %" PRIu64 " %s at %s: %s\n", program->seed, names[trial->outcome],
           trial->level, trial->harness->report);
    trial_write_source(program, trial->level, stdout);
    print_buffers(program);
    (void)fflush(stdout);
}

bool trial_passes(Harness *harness, Program *program, bool reduces)
{
    static const char *const levels[] = {"-Od", "-O3"};
    for (uint32_t i = 0; i < COUNT_OF(levels); i++) {
        Outcome outcome = try_program(program, harness, levels[i]);
        if (outcome != RAN) {
            Trial trial = {.harness = harness, .level = levels[i], .outcome = outcome};
            report_failure(&trial, program, reduces);
            return false;
        }
    }
    return true;
}

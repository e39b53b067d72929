/* One compilation and the files that it is to write. */
#ifndef HLSLC_CLI_JOB_H
#define HLSLC_CLI_JOB_H

#include "console.h"
#include "formats.h"

typedef enum { MESSAGES_CLANG, MESSAGES_MSVC, MESSAGES_JSON, MESSAGES_NONE } MessageStyle;
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    hlslc_options *options; /* Its own. */
    const char *path;       /* "-" for standard input. */
    Buffer standard_input;
    bool has_read_standard_input;
    ARRAY(Product) products;
    MessageStyle message_style;
    ColorChoice color;
    const char *message_path; /* Null for standard error. */
    hlslc_result *result;     /* From `job_compile`. */
} Job;

void job_add_product(Job *job, Product product);
/* Does nothing if `path` is null. */
void job_add_text(Job *job, hlslc_text text, const char *path);
/* A product's `name` for a rule whose targets are the files that the job has so far. */
const char *job_rule_targets(const Job *job, Pool *pool);

/* Refuses an output that would overwrite the source or another output. */
bool job_check_paths(const Job *job, Console *console);

/* Compiles the job's source with other options, and reports nothing but an unreadable input. */
hlslc_result *job_try(Job *job, const hlslc_options *options, Console *console);
/* Compiles, and prints the messages and whatever goes to standard output. */
bool job_compile(Job *job, Console *console);
/* After `job_compile`. */
bool job_found_source(const Job *job);
/* Writes the files of jobs that have compiled. None is replaced unless all could be written. */
bool jobs_write(const Job *jobs, size_t count, Console *console);
/* Reports where jobs that have compiled, with reflection, disagree as stages of one pipeline. */
bool jobs_check_pipeline(const Job *jobs, size_t count, Console *console);

void job_free(Job *job);

#endif

/* Runs a compilation for a program, and delivers what it made. */
#include "job.h"

#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path; /* As the user wrote it. */
    Buffer contents;
    bool is_lent; /* The contents are the result's own words. */
    StagedFile file;
} Delivery;

typedef ARRAY(Delivery) Deliveries;

void job_add_product(Job *job, Product product)
{
    if (product.format == FORMAT_TEXT)
        hlslc_options_request(job->options, product.text);
    ARRAY_PUSH(job->products, product);
}

void job_add_text(Job *job, hlslc_text text, const char *path)
{
    if (path)
        job_add_product(job, (Product){.format = FORMAT_TEXT, .text = text, .path = path});
}

const char *job_rule_targets(const Job *job, Pool *pool)
{
    Buffer targets = {0};
    for (size_t i = 0; i < job->products.count; i++) {
        if (!product_is_file(&job->products.items[i]))
            continue;
        buffer_add(&targets, targets.count ? " " : "");
        format_rule_path(&targets, job->products.items[i].path);
    }
    if (!targets.count)
        format_rule_path(&targets, job->path);
    return pool_adopt(pool, &targets);
}

bool job_check_paths(const Job *job, Console *console)
{
    for (size_t i = 0; i < job->products.count; i++) {
        const char *path = job->products.items[i].path;
        if (!product_is_file(&job->products.items[i]) || strcmp(path, "/dev/null") == 0)
            continue;
        bool is_taken = strcmp(path, job->path) == 0;
        for (size_t j = 0; j < i; j++)
            is_taken |= product_is_file(&job->products.items[j]) &&
                        strcmp(path, job->products.items[j].path) == 0;
        if (is_taken) {
            console_error(console, "the output '%s' is also the input or another output", path);
            return false;
        }
    }
    return true;
}

hlslc_result *job_try(Job *job, const hlslc_options *options, Console *console)
{
    if (!path_is_stream(job->path))
        return hlslc_compile(options, job->path, NULL, 0);
    Buffer *source = &job->standard_input;
    if (!job->has_read_standard_input && !file_read(job->path, source))
        console_error(console, "cannot read standard input: %s", strerror(errno));
    job->has_read_standard_input = true;
    return hlslc_compile(options, "stdin", source->count ? source->items : "", source->count);
}

/* Several jobs may add to one file, as to glslang's --depfile. */
static Buffer *contents_for(Deliveries *deliveries, const char *path)
{
    size_t i = 0;
    while (i < deliveries->count &&
           (deliveries->items[i].is_lent || strcmp(deliveries->items[i].path, path) != 0))
        i++;
    if (i == deliveries->count)
        ARRAY_PUSH(*deliveries, (Delivery){.path = path});
    return &deliveries->items[i].contents;
}

static bool check_written(bool is_written, const Delivery *delivery, Console *console)
{
    if (!is_written)
        console_error(console, "cannot write '%s': %s", delivery->path, strerror(errno));
    return is_written;
}

/* Replaces no file until all are staged. Frees the deliveries. */
static bool deliver(Deliveries *deliveries, Console *console)
{
    bool is_well = true;
    for (size_t i = 0; i < deliveries->count && is_well; i++) {
        Delivery *next = &deliveries->items[i];
        is_well =
            check_written(file_stage(next->path, &next->contents, &next->file), next, console);
    }
    for (size_t i = 0; i < deliveries->count; i++) {
        Delivery *next = &deliveries->items[i];
        bool is_replaced = file_settle(&next->file, is_well);
        is_well = is_well && check_written(is_replaced, next, console);
        if (!next->is_lent)
            buffer_free(&next->contents);
    }
    memory_free(deliveries->items);
    return is_well;
}

static bool wants_color(const Job *job)
{
    if (job->color != COLOR_AUTO)
        return job->color == COLOR_ALWAYS;
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && !getenv("NO_COLOR") && !job->message_path &&
           stream_is_terminal(STREAM_ERROR);
}

static void request_messages(const Job *job)
{
    hlslc_options_set(job->options, HLSLC_OPTION_COLOR, wants_color(job));
    if (job->message_style == MESSAGES_JSON)
        hlslc_options_request(job->options, HLSLC_TEXT_MESSAGES_JSON);
}

static void format_messages(Buffer *buffer, MessageStyle style, const hlslc_result *result)
{
    if (!result || style == MESSAGES_CLANG)
        buffer_add(buffer, hlslc_result_text(result, HLSLC_TEXT_MESSAGES));
    else if (style == MESSAGES_JSON)
        buffer_add(buffer, hlslc_result_text(result, HLSLC_TEXT_MESSAGES_JSON));
    else if (style == MESSAGES_MSVC)
        format_msvc_messages(buffer, result);
}

static bool print_messages(const Job *job, Console *console)
{
    Deliveries deliveries = {0};
    Buffer *buffer = &console->messages;
    if (job->message_path)
        buffer = path_is_stream(job->message_path) ? &console->output
                                                   : contents_for(&deliveries, job->message_path);
    format_messages(buffer, job->message_style, job->result);
    return deliver(&deliveries, console);
}

bool job_compile(Job *job, Console *console)
{
    request_messages(job);
    hlslc_result_destroy(job->result);
    job->result = job_try(job, job->options, console);
    bool has_compiled = hlslc_result_status(job->result) == HLSLC_SUCCESS;
    bool is_printed = print_messages(job, console);

    /* The texts of the phases before a failure help to explain it. */
    for (size_t i = 0; i < job->products.count; i++) {
        const Product *product = &job->products.items[i];
        if (!product_is_file(product) && (has_compiled || product->format == FORMAT_TEXT))
            format_product(product->path ? &console->output : &console->messages, product,
                           job->result);
    }
    return has_compiled && is_printed;
}

bool job_found_source(const Job *job)
{
    return hlslc_result_dependency(job->result, 0);
}

static void add_delivery(Deliveries *deliveries, const Product *product, const hlslc_result *result)
{
    if (product->format != FORMAT_BINARY) {
        format_product(contents_for(deliveries, product->path), product, result);
        return;
    }
    size_t word_count;
    const uint32_t *words = hlslc_result_words(result, &word_count);
    Buffer module = {(char *)words, word_count * sizeof *words, 0};
    ARRAY_PUSH(*deliveries, (Delivery){product->path, module, .is_lent = true});
}

bool jobs_write(const Job *jobs, size_t count, Console *console)
{
    Deliveries deliveries = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < jobs[i].products.count; j++) {
            const Product *product = &jobs[i].products.items[j];
            if (product_is_file(product))
                add_delivery(&deliveries, product, jobs[i].result);
        }
    }
    return deliver(&deliveries, console);
}

bool jobs_check_pipeline(const Job *jobs, size_t count, Console *console)
{
    if (!count)
        return true;
    ARRAY(const hlslc_result *) shaders = {0};
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(shaders, jobs[i].result);
    hlslc_result *verdict = hlslc_check_pipeline(jobs->options, shaders.items, count);
    format_messages(&console->messages, jobs->message_style, verdict);
    bool agree = hlslc_result_status(verdict) == HLSLC_SUCCESS;
    hlslc_result_destroy(verdict);
    memory_free((void *)shaders.items);
    return agree;
}

void job_free(Job *job)
{
    hlslc_result_destroy(job->result);
    hlslc_options_destroy(job->options);
    buffer_free(&job->standard_input);
    memory_free(job->products.items);
    *job = (Job){0};
}

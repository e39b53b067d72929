/* The rules between DXC's options, and the job that they describe. */
#include "dxc.h"

#include "dxc_options.h"
#include "files.h"

#include <string.h>

/* FXC's `-P OUTPUT INPUT`, which DXC had as -P and keeps as -Po. */
static void take_preprocessed_path(Settings *settings, const Parser *parser)
{
    settings->preprocesses |= settings->preprocesses_as_fxc;
    if (!settings->preprocesses || settings->preprocessed_path || settings->inputs.count != 2)
        return;
    for (size_t i = 1; i < parser->arguments.count; i++) {
        const char *before = parser->arguments.items[i - 1];
        if (!*before || (strcmp(before + 1, "P") != 0 && strcmp(before + 1, "Po") != 0))
            continue;
        for (size_t input = 0; input < 2; input++) {
            if (settings->inputs.items[input] != parser->arguments.items[i])
                continue;
            settings->preprocessed_path = settings->inputs.items[input];
            settings->inputs.items[0] = settings->inputs.items[1 - input];
            settings->inputs.count = 1;
            return;
        }
    }
}

/* What is wrong with the options as a whole, or null. */
static const char *find_conflict(const Settings *settings)
{
    bool shifts = false;
    for (size_t i = 0; i < SHIFT_LETTERS; i++)
        shifts |= settings->shift_counts[i] > 0;
    if (!settings->inputs.count)
        return "no input file; see --help";
    if (!settings->stage && !settings->preprocesses && !settings->prints_rule)
        return "no target profile: give one with -T, such as -T ps_6_0";
    if (settings->is_row_major && settings->is_column_major)
        return "-Zpr and -Zpc cannot be used together";
    if (settings->has_16bit_types && (settings->shader_model < 62 || settings->hlsl_version < 2018))
        return "-enable-16bit-types needs shader model 6.2 and HLSL 2018, or later";
    if (settings->has_denorm && settings->shader_model < 62)
        return "-denorm needs shader model 6.2 or later";
    if (shifts && settings->binds_registers)
        return "-fvk-bind-register cannot be used with -fvk-*-shift";
    if (settings->has_library_option && settings->stage != HLSLC_STAGE_LIBRARY)
        return "-default-linkage and -export-shaders-only need a lib profile";
    if (settings->variable && !settings->header_path)
        return "-Vn needs -Fh";
    if (settings->variable && !is_identifier(settings->variable))
        return "the name after -Vn must be a C identifier";
    if (settings->header_path && !settings->variable && !is_identifier(settings->entry_point))
        return "the entry point's name is no C identifier; name -Fh's array with -Vn";
    if (settings->batch.checks_pipeline && !settings->batch.path)
        return "--check-pipeline needs --batch, with a line for each shader";
    if (settings->only_checks && (settings->module_path || settings->assembly_path ||
                                  settings->header_path || settings->reflection_path))
        return "-fsyntax-only makes no module to write";
    return NULL;
}

static void apply_settings(const Settings *settings, hlslc_options *target)
{
    uint32_t zi = HLSLC_DEBUG_FILE | HLSLC_DEBUG_SOURCE | HLSLC_DEBUG_LINE | HLSLC_DEBUG_TOOL;
    hlslc_options_set(target, HLSLC_OPTION_STAGE, settings->stage);
    hlslc_options_set(target, HLSLC_OPTION_SHADER_MODEL, settings->shader_model);
    hlslc_options_set(target, HLSLC_OPTION_HLSL_VERSION, settings->hlsl_version);
    hlslc_options_set(target, HLSLC_OPTION_16BIT_TYPES, settings->has_16bit_types);
    hlslc_options_set(target, HLSLC_OPTION_ROW_MAJOR, settings->is_row_major);
    hlslc_options_set(target, HLSLC_OPTION_PACKING, settings->packing);
    hlslc_options_set(target, HLSLC_OPTION_DEBUG,
                      settings->has_zi && !settings->debug ? zi : settings->debug);
    hlslc_options_set(target, HLSLC_OPTION_REFLECTION, settings->batch.checks_pipeline);
    hlslc_options_set_text(target, HLSLC_OPTION_ENTRY_POINT, settings->entry_point);
}

/* Adds what is made from the module, and the dumps. Returns the last phase that they need. */
static hlslc_phase add_compiled_products(Job *job, const Settings *settings, Pool *pool)
{
    if (settings->module_path)
        job_add_product(job, (Product){.format = FORMAT_BINARY, .path = settings->module_path});
    if (settings->header_path) {
        const char *name = settings->variable ? settings->variable
                                              : pool_format(pool, "g_%s", settings->entry_point);
        job_add_product(
            job,
            (Product){.format = FORMAT_BYTE_HEADER, .name = name, .path = settings->header_path});
    }
    job_add_text(job, HLSLC_TEXT_ASSEMBLY, settings->assembly_path);
    job_add_text(job, HLSLC_TEXT_REFLECTION_JSON, settings->reflection_path);
    bool needs_module = job->products.count > 0 || settings->batch.checks_pipeline;

    job_add_text(job, HLSLC_TEXT_TREE, settings->prints_tree ? "-" : NULL);
    job_add_text(job, HLSLC_TEXT_LOWERED_IR, settings->prints_lowered_ir ? "-" : NULL);
    job_add_text(job, HLSLC_TEXT_OPTIMIZED_IR, settings->prints_optimized_ir ? "-" : NULL);
    if (needs_module)
        return HLSLC_PHASE_EMIT;
    if (settings->prints_optimized_ir)
        return HLSLC_PHASE_OPTIMIZE;
    if (settings->prints_lowered_ir)
        return HLSLC_PHASE_LOWER;
    if (settings->prints_tree)
        return HLSLC_PHASE_LINK;
    if (settings->only_checks)
        return HLSLC_PHASE_CHECK;
    if (settings->writes_rule || settings->rule_path)
        return HLSLC_PHASE_PREPROCESS;
    job_add_text(job, HLSLC_TEXT_ASSEMBLY, "-");
    return HLSLC_PHASE_EMIT;
}

static void add_rule(Job *job, const Settings *settings, Pool *pool)
{
    const char *output = settings->module_path ? settings->module_path : settings->header_path;
    Product rule = {FORMAT_DEPENDENCIES, .name = settings->rule_target, .path = "-"};
    if (settings->adds_empty_rules)
        rule.format = FORMAT_DEPENDENCIES_AND_EMPTY_RULES;
    if (!rule.name && settings->prints_rule && output)
        rule.name = rule_target(pool, output);
    if (!rule.name)
        rule.name = job_rule_targets(job, pool);
    if (settings->rule_path)
        rule.path = settings->rule_path;
    else if (settings->writes_rule)
        rule.path = path_replace_extension(pool, output ? output : job->path, ".d");
    job_add_product(job, rule);
}

static Job make_job(const Settings *settings, Parser *parser)
{
    Job job = {
        .options = parser->options,
        .path = settings->inputs.items[settings->inputs.count - 1],
        .message_style = settings->message_style,
        .color = settings->color,
        .message_path = settings->message_path,
    };
    parser->options = NULL;
    apply_settings(settings, job.options);

    hlslc_phase last_phase = HLSLC_PHASE_PREPROCESS;
    const char *preprocessed = settings->preprocessed_path;
    if (settings->preprocesses && !preprocessed)
        preprocessed =
            path_is_stream(job.path) ? "-" : path_replace_extension(&parser->pool, job.path, ".i");
    if (settings->preprocesses)
        job_add_text(&job, HLSLC_TEXT_PREPROCESSED, preprocessed);
    else if (!settings->prints_rule)
        last_phase = add_compiled_products(&job, settings, &parser->pool);
    hlslc_options_set(job.options, HLSLC_OPTION_LAST_PHASE, last_phase);

    if (settings->prints_rule || settings->writes_rule || settings->rule_path)
        add_rule(&job, settings, &parser->pool);
    if (settings->prints_includes)
        job_add_product(&job, (Product){.format = FORMAT_INCLUDES});
    if (settings->prints_times)
        job_add_product(&job, (Product){.format = FORMAT_TEXT, .text = HLSLC_TEXT_TIMES});
    return job;
}

/* In a batch, the names of outputs may hold the values of macros. */
static void fill_in_names(Settings *settings, Parser *parser)
{
    const char **names[] = {
        &settings->module_path,     &settings->assembly_path,     &settings->header_path,
        &settings->reflection_path, &settings->preprocessed_path, &settings->message_path,
        &settings->rule_path,       &settings->rule_target,       &settings->variable,
    };
    for (size_t i = 0; i < COUNT_OF(names) && !parser->console->has_failed; i++) {
        const char *pattern = *names[i];
        if (!pattern)
            continue;
        *names[i] = permutation_fill(settings->permutation, &parser->pool, pattern);
        if (!*names[i])
            console_error(parser->console, "'%s' has a {NAME} that no -D defines", pattern);
    }
}

static void describe_job(DxcCommand *command, Settings *settings)
{
    Console *console = command->parser.console;
    take_preprocessed_path(settings, &command->parser);
    if (settings->permutation)
        fill_in_names(settings, &command->parser);
    if (console->has_failed)
        return;
    const char *conflict = find_conflict(settings);
    if (conflict) {
        console_error(console, "%s", conflict);
        return;
    }
    for (size_t i = 0; i + 1 < settings->inputs.count; i++)
        buffer_format(&console->messages,
                      "%s: warning: '%s' is ignored: as in DXC, only the last file is compiled\n",
                      console->speaker, settings->inputs.items[i]);
    command->job = make_job(settings, &command->parser);
    job_check_paths(&command->job, console);
}

bool dxc_parse(DxcCommand *command, Console *console, Arguments arguments, Permutation *permutation)
{
    Settings settings = {.shader_model = 60,
                         .hlsl_version = 2021,
                         .entry_point = "main",
                         .permutation = permutation};
    *command = (DxcCommand){0};
    bool can_run = parser_run(&command->parser, &dxc_syntax, console, &settings, arguments);
    command->batch = settings.batch;
    if (can_run && (permutation || !(settings.batch.path || settings.batch.watches)))
        describe_job(command, &settings);
    memory_free((void *)settings.inputs.items);
    return can_run && !console->has_failed;
}

void dxc_free(DxcCommand *command)
{
    job_free(&command->job);
    parser_free(&command->parser);
}

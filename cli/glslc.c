/* The hlslc-glslc program: glslc's options and file names, over glslang's dialect. */
#include "files.h"
#include "job.h"
#include "programs.h"
#include "region.h"
#include "stage_rules.h"

#include <stdlib.h>
#include <string.h>

/* A file, with the options that came before it. */
typedef struct {
    const char *path, *entry_point;
    hlslc_stage stage;
} Input;

typedef struct {
    ARRAY(Input) inputs;
    Input next_input;
    StageRules rules;
    const char *language, *output_path, *rule_path, *rule_target;
    Format format;
    bool compiles_apart, preprocesses, writes_assembly, prints_rule, writes_rule;
} Settings;

static void add_input(Parser *parser, const char *path)
{
    Settings *settings = parser->settings;
    const char *language = settings->language ? settings->language : path_extension(path);
    if (strcmp(language + (*language == '.'), "hlsl") != 0)
        console_error(parser->console,
                      "'%s' would be read as GLSL, which hlslc does not compile; if it is HLSL, "
                      "put -x hlsl before it",
                      path);
    settings->next_input.path = path;
    ARRAY_PUSH(settings->inputs, settings->next_input);
}

static void handle_stage(Parser *parser, const Option *option)
{
    (void)option;
    Settings *settings = parser->settings;
    settings->next_input.stage = (hlslc_stage)parser_choose(parser, parser->value, stage_names);
}

static void handle_format(Parser *parser, const Option *option)
{
    static const Choice formats[] = {
        {"bin", FORMAT_BINARY}, {"c", FORMAT_INITIALIZER}, {"num", FORMAT_NUMBERS}, {"", 0}};
    (void)option;
    ((Settings *)parser->settings)->format = (Format)parser_choose(parser, parser->value, formats);
}

static void handle_environment(Parser *parser, const Option *option)
{
    static const Choice versions[] = {{"vulkan", 10},
                                      {"vulkan1.0", 10},
                                      {"vulkan1.1", 11},
                                      {"vulkan1.2", 12},
                                      {"vulkan1.3", 13},
                                      {"vulkan1.4", 14},
                                      {"", 0}};
    (void)option;
    hlslc_options_set(parser->options, HLSLC_OPTION_VULKAN_VERSION,
                      parser_choose(parser, parser->value, versions));
}

static void handle_spirv_version(Parser *parser, const Option *option)
{
    static const Choice versions[] = {{"spv1.0", 10}, {"spv1.1", 11}, {"spv1.2", 12},
                                      {"spv1.3", 13}, {"spv1.4", 14}, {"spv1.5", 15},
                                      {"spv1.6", 16}, {"", 0}};
    (void)option;
    hlslc_options_set(parser->options, HLSLC_OPTION_SPIRV_VERSION,
                      parser_choose(parser, parser->value, versions));
}

/* What glslc compiles under -Werror must compile here too. */
static void handle_strictness(Parser *parser, const Option *option)
{
    static const char exemptions[][32] = {
        "no-error=conversion",          "no-error=ambig-lit-shift", "no-error=for-redefinition",
        "no-error=return-type",         "no-error=effects-syntax",  "no-error=vk-ignored-features",
        "no-error=vk-emulated-features"};
    (void)option;
    hlslc_options_set(parser->options, HLSLC_OPTION_WARNINGS_ARE_ERRORS, true);
    for (size_t i = 0; i < COUNT_OF(exemptions); i++)
        hlslc_options_set_text(parser->options, HLSLC_OPTION_WARNING, exemptions[i]);
}

/* Reads the optional stage that starts an option's values, and leaves the next in `value`. */
static hlslc_stage read_stage(Parser *parser)
{
    const Choice *stage = choice_find(stage_names, parser->value);
    if (!stage)
        return HLSLC_STAGE_NONE;
    parser->value = parser_take(parser);
    return (hlslc_stage)stage->value;
}

static void handle_base(Parser *parser, const Option *option)
{
    StageRule rule = {RULE_SHIFT, .shift = (hlslc_shift)option->target, .set = HLSLC_ALL_SPACES};
    rule.stage = read_stage(parser);
    rule.number = parser_number(parser, parser->value);
    ARRAY_PUSH(((Settings *)parser->settings)->rules, rule);
}

static void handle_set_binding(Parser *parser, const Option *option)
{
    (void)option;
    hlslc_stage stage = read_stage(parser);
    stage_rules_read_registers(&((Settings *)parser->settings)->rules, parser, stage);
}

/* clang-format off */
#define BASE(names, shift, what) \
    {names, FORM_SEPARATE, "[STAGE] N", handle_base, HLSLC_SHIFT_##shift, 0, "Add N to the bindings of " what}

static const Option options[] = {
    HEADING("Input (the first three apply to the files after them)"),
    TEXT_FIELD("-x", FORM_EITHER, "hlsl", language, "The language; implied by the extension .hlsl"),
    VALUE("-fshader-stage=", FORM_JOINED, "STAGE", handle_stage, "vert, tesc, tese, geom, frag, comp, task, mesh, rgen and so on"),
    TEXT_FIELD("-fentry-point=", FORM_JOINED, "NAME", next_input.entry_point, "The entry point (default main)"),
    VALUE("-D", FORM_JOINED, "NAME[=VALUE]", handle_define, "Define a macro"),
    TEXT_SETTING("-I", FORM_EITHER, "FOLDER", INCLUDE_FOLDER, "Search FOLDER for included files"),
    SETTING("-fhlsl-16bit-types", 16BIT_TYPES, 1, "Real 16-bit types"),

    UNRECORDED_HEADING("Output (a FILE of - is standard output)"),
    TEXT_FIELD("-o", FORM_EITHER, "FILE", output_path, "Write to FILE (default a.spv)"),
    FLAG_FIELD("-c", compiles_apart, "Name each module after its source"),
    FLAG_FIELD("-S", writes_assembly, "Write assembly, named after the source"),
    FLAG_FIELD("-E", preprocesses, "Only print the preprocessed source"),
    VALUE("-mfmt=", FORM_JOINED, "FORMAT", handle_format, "bin (default), c for an initialiser, or num for bare numbers"),
    FLAG_FIELD("-M -MM", prints_rule, "Only print the dependencies, as a rule for Make or Ninja"),
    FLAG_FIELD("-MD", writes_rule, "Also write that rule, to the output's name and .d"),
    TEXT_FIELD("-MF", FORM_SEPARATE, "FILE", rule_path, "Write the rule to FILE instead"),
    TEXT_FIELD("-MT", FORM_SEPARATE, "TARGET", rule_target, "The rule's target"),

    HEADING("Code"),
    VALUE("--target-env=", FORM_JOINED, "ENV", handle_environment, "vulkan1.0 (default) to vulkan1.4"),
    VALUE("--target-spv=", FORM_JOINED, "VERSION", handle_spirv_version, "spv1.0 to spv1.6"),
    SETTING("-O -Os", OPTIMIZE, 1, "Optimise (default)"),
    SETTING("-O0", OPTIMIZE, 0, "Keep functions and variables wherever that is legal"),
    SETTING("-g", DEBUG, HLSLC_DEBUG_FILE | HLSLC_DEBUG_SOURCE | HLSLC_DEBUG_LINE | HLSLC_DEBUG_TOOL, "Add source text and lines"),
    SETTING("-fnan-clamp", NAN_CLAMP, 1, "min, max and clamp prefer the operand that is not NaN"),
    SETTING("-fhlsl_functionality1 -fhlsl-functionality1", REFLECT_DECORATIONS, 1, "Put semantics and counter buffers in the module"),

    HEADING("Interface"),
    SETTING("-fauto-bind-uniforms", AUTO_MAP_BINDINGS, 1, "Bind resources that have no register"),
    SETTING("-fhlsl-iomap", HLSL_IOMAP, 1, "Shift by register letter"),
    BASE("-fsampler-binding-base", S, "samplers"),
    BASE("-ftexture-binding-base", T, "textures"),
    BASE("-fimage-binding-base", IMAGE, "storage images"),
    BASE("-fubo-binding-base -fcbuffer-binding-base", B, "constant buffers"),
    BASE("-fssbo-binding-base", STORAGE_BUFFER, "storage buffers"),
    BASE("-fuav-binding-base", U, "unordered access views"),
    VALUE("-fresource-set-binding", FORM_SEPARATE, "[STAGE] REGISTER SET BINDING...", handle_set_binding, "Bind single registers"),
    SETTING("-fauto-combined-image-sampler", AUTO_SAMPLED_TEXTURES, 1, "Drop samplers, and make textures combined image samplers"),
    SETTING("-fpreserve-bindings", PRESERVE_BINDINGS, 1, "Keep unused resources"),
    SETTING("-fhlsl-offsets", HLSL_OFFSETS, 1, "HLSL's rules for offsets in blocks; always on"),
    SETTING("-fauto-map-locations", AUTO_MAP_LOCATIONS, 1, "Locate inputs and outputs that have no location; always on"),
    SETTING("-finvert-y", INVERT_Y, 1, "Negate SV_Position.y on output"),

    UNRECORDED_HEADING("Messages"),
    SETTING("-w", NO_WARNINGS, 1, "Give no warnings"),
    FLAG("-Werror", handle_strictness, 0, "Treat the warnings that glslc also has as errors"),
    TEXT_SETTING("-W", FORM_JOINED, "[no-][error=]NAME", WARNING, "Switch a warning on or off, or make it an error"),
    FLAG("-h --help", handle_help, 0, "Print this help"),
    FLAG("--version", handle_version, 0, "Print the version"),

    IGNORED("-std= -flimit=", FORM_JOINED, "VALUE"),
    IGNORED("-flimit-file", FORM_SEPARATE, "FILE"),
    REFUSED("--show-limits", FORM_FLAG, "it applies only to GLSL"),
};
/* clang-format on */

static const Syntax syntax = {
    .name = "hlslc-glslc",
    .usage = "Usage: hlslc-glslc [option]... FILE...\n\n"
             "Compiles HLSL to Vulkan SPIR-V, with glslc's options and conventions.\n"
             "The stage comes from -fshader-stage, #pragma shader_stage or the file's extension.\n"
             "A FILE of - is standard input. @FILE reads more arguments from FILE.\n",
    .dialect = HLSLC_DIALECT_GLSLANG,
    .options = options,
    .option_count = COUNT_OF(options),
    .add_input = add_input,
};

/* What is wrong with the options as a whole, or null. */
static const char *find_conflict(const Settings *settings)
{
    bool is_text = settings->preprocesses || settings->prints_rule || settings->writes_assembly;
    bool has_several = settings->inputs.count > 1;
    if (!settings->inputs.count)
        return "no input file; see --help";
    if (has_several && !is_text && !settings->compiles_apart)
        return "several files cannot be linked; compile them apart with -c";
    if (has_several && settings->output_path && !path_is_stream(settings->output_path))
        return "-o names one output, but there are several input files";
    if (settings->prints_rule && settings->writes_rule)
        return "-M and -MD cannot be used together";
    if ((settings->rule_path || settings->rule_target) && has_several)
        return "-MF and -MT need a single input file";
    if ((settings->rule_path || settings->rule_target) && !settings->prints_rule &&
        !settings->writes_rule)
        return "-MF and -MT need -M or -MD";
    if (is_text && settings->format != FORMAT_BINARY)
        return "-mfmt cannot be used with -E, -M or -S";
    return NULL;
}

static const Choice *extension_stage(const char *path)
{
    const char *extension = path_extension(path);
    return *extension ? choice_find(stage_names, extension + 1) : NULL;
}

/* The option comes before the pragma, and the pragma before the extension. */
static hlslc_stage find_stage(Job *job, const Input *input, Parser *parser)
{
    if (input->stage)
        return input->stage;
    hlslc_options *trial = hlslc_options_copy(parser->options);
    hlslc_options_set(trial, HLSLC_OPTION_LAST_PHASE, HLSLC_PHASE_PREPROCESS);
    hlslc_result *result = job_try(job, trial, parser->console);
    hlslc_stage stage = hlslc_result_stage(result);
    hlslc_result_destroy(result);
    hlslc_options_destroy(trial);
    const Choice *named = extension_stage(input->path);
    return !stage && named ? (hlslc_stage)named->value : stage;
}

/* In the working folder: a.frag gives a.frag.spv, and a.hlsl gives a.spv. */
static const char *name_after_source(const Settings *settings, Pool *pool, const char *path)
{
    const char *extension = settings->writes_assembly ? ".spvasm" : ".spv";
    const char *name = path_is_stream(path) ? "a" : path_file_name(path);
    return extension_stage(name) ? pool_format(pool, "%s%s", name, extension)
                                 : path_replace_extension(pool, name, extension);
}

static void add_rule(Job *job, const Settings *settings, Pool *pool)
{
    const char *output = settings->output_path;
    const char *module =
        output && !settings->prints_rule ? output : name_after_source(settings, pool, job->path);
    Product rule = {FORMAT_DEPENDENCIES, .name = settings->rule_target,
                    .path = settings->rule_path};
    if (!rule.name)
        rule.name = rule_target(pool, module);
    if (!rule.path && settings->writes_rule)
        rule.path = pool_format(pool, "%s.d", module);
    else if (!rule.path)
        rule.path = output ? output : "-";
    job_add_product(job, rule);
}

static void add_products(Job *job, const Settings *settings, Pool *pool)
{
    const char *output = settings->output_path;
    if (settings->prints_rule || settings->preprocesses) {
        hlslc_options_set(job->options, HLSLC_OPTION_LAST_PHASE, HLSLC_PHASE_PREPROCESS);
        if (!settings->prints_rule)
            job_add_text(job, HLSLC_TEXT_PREPROCESSED, output ? output : "-");
    } else {
        bool is_named = settings->compiles_apart || settings->writes_assembly;
        if (!output)
            output = is_named ? name_after_source(settings, pool, job->path) : "a.spv";
        Format format = settings->writes_assembly ? FORMAT_TEXT : settings->format;
        job_add_product(job, (Product){format, HLSLC_TEXT_ASSEMBLY, NULL, output});
    }
    if (settings->prints_rule || settings->writes_rule)
        add_rule(job, settings, pool);
}

static bool compile_input(const Settings *settings, Parser *parser, const Input *input)
{
    Job job = {.path = input->path};
    hlslc_stage stage = find_stage(&job, input, parser);
    job.options = stage_rules_apply(&settings->rules, parser->options, stage);
    hlslc_options_set_text(job.options, HLSLC_OPTION_ENTRY_POINT, input->entry_point);
    add_products(&job, settings, &parser->pool);
    bool is_done = job_check_paths(&job, parser->console) && job_compile(&job, parser->console) &&
                   jobs_write(&job, 1, parser->console);
    job_free(&job);
    return is_done;
}

int run_glslc(Console *console, size_t count, const char *const *arguments)
{
    console->speaker = syntax.name;
    Settings settings = {.next_input.entry_point = "main", .format = FORMAT_BINARY};
    Parser parser;
    Region region = {0};
    bool is_done = true;
    if (parser_run(&parser, &syntax, console, &settings, (Arguments){arguments, count})) {
        region_serve(&region, parser.options);
        const char *conflict = find_conflict(&settings);
        if (conflict)
            console_error(console, "%s", conflict);
        for (size_t i = 0; i < settings.inputs.count && !conflict; i++) {
            is_done &= compile_input(&settings, &parser, &settings.inputs.items[i]);
            region_rewind(&region);
        }
    }
    region_free(&region);
    memory_free(settings.inputs.items);
    memory_free(settings.rules.items);
    parser_free(&parser);
    return is_done && !console->has_failed ? EXIT_SUCCESS : EXIT_FAILURE;
}

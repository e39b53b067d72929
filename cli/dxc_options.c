/* The table of DXC's options, and their handlers. */
#include "dxc_options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void add_input(Parser *parser, const char *path)
{
    Settings *settings = parser->settings;
    ARRAY_PUSH(settings->inputs, path);
}

/* Models before 6.0 count as 6.0, and lib_6_x as the newest. */
static uint32_t parse_shader_model(const char *text)
{
    if (strcmp(text, "6_x") == 0)
        return 69;
    if (strcmp(text, "6_10") == 0)
        return 70;
    if (text[0] < '4' || text[0] > '6' || text[1] != '_' || !is_number(text + 2) || text[3])
        return 0;
    return text[0] == '6' ? 60 + (uint32_t)(text[2] - '0') : 60;
}

static void handle_profile(Parser *parser, const Option *option)
{
    static const Choice stages[] = {
        {"vs", HLSLC_STAGE_VERTEX},        {"hs", HLSLC_STAGE_HULL},
        {"ds", HLSLC_STAGE_DOMAIN},        {"gs", HLSLC_STAGE_GEOMETRY},
        {"ps", HLSLC_STAGE_PIXEL},         {"cs", HLSLC_STAGE_COMPUTE},
        {"as", HLSLC_STAGE_AMPLIFICATION}, {"ms", HLSLC_STAGE_MESH},
        {"lib", HLSLC_STAGE_LIBRARY},      {"", 0},
    };
    (void)option;
    Settings *settings = parser->settings;
    size_t length = strcspn(parser->value, "_");
    const Choice *stage = choice_find(stages, pool_copy(&parser->pool, parser->value, length));
    uint32_t model = parser->value[length] ? parse_shader_model(parser->value + length + 1) : 0;
    if (!stage || !model) {
        parser_reject(parser, parser->value, "a profile such as ps_6_0");
        return;
    }
    settings->stage = (hlslc_stage)stage->value;
    settings->shader_model = model;
    if ((stage->value == HLSLC_STAGE_AMPLIFICATION || stage->value == HLSLC_STAGE_MESH) &&
        model < 65)
        parser_reject(parser, parser->value, "shader model 6.5 or later for this stage");
}

static void handle_hlsl_version(Parser *parser, const Option *option)
{
    static const Choice versions[] = {{"2016", 2016}, {"2017", 2017}, {"2018", 2018},
                                      {"2021", 2021}, {"202x", 2029}, {"", 0}};
    (void)option;
    ((Settings *)parser->settings)->hlsl_version = parser_choose(parser, parser->value, versions);
}

static void handle_environment(Parser *parser, const Option *option)
{
    /* The Vulkan version, then the SPIR-V version unless that follows from it. */
    static const Choice environments[] = {
        {"vulkan1.0", 1000}, {"vulkan1.1", 1100}, {"vulkan1.1spirv1.4", 1114}, {"vulkan1.2", 1200},
        {"vulkan1.3", 1300}, {"vulkan1.4", 1400}, {"universal1.5", 15},        {"", 0},
    };
    (void)option;
    uint32_t versions = parser_choose(parser, parser->value, environments);
    hlslc_options_set(parser->options, HLSLC_OPTION_VULKAN_VERSION, versions / 100);
    hlslc_options_set(parser->options, HLSLC_OPTION_SPIRV_VERSION, versions % 100);
}

static void handle_debug(Parser *parser, const Option *option)
{
    enum {
        SOURCE = HLSLC_DEBUG_FILE | HLSLC_DEBUG_SOURCE,
        RICH = HLSLC_DEBUG_FILE | HLSLC_DEBUG_LINE | HLSLC_DEBUG_RICH,
        VULKAN = RICH | HLSLC_DEBUG_VULKAN
    };
    static const Choice kinds[] = {
        {"file", HLSLC_DEBUG_FILE},
        {"source", SOURCE},
        {"line", SOURCE | HLSLC_DEBUG_LINE},
        {"tool", HLSLC_DEBUG_TOOL},
        {"rich", RICH},
        {"rich-with-source", RICH | SOURCE},
        {"vulkan", VULKAN},
        {"vulkan-with-source", VULKAN | SOURCE},
        {"vulkan-with-source-test", VULKAN | SOURCE},
        {"", 0},
    };
    (void)option;
    ((Settings *)parser->settings)->debug |= parser_choose(parser, parser->value, kinds);
}

static void handle_denorm(Parser *parser, const Option *option)
{
    static const Choice modes[] = {{"any", HLSLC_DENORM_ANY},
                                   {"preserve", HLSLC_DENORM_PRESERVE},
                                   {"ftz", HLSLC_DENORM_FLUSH},
                                   {"", 0}};
    (void)option;
    ((Settings *)parser->settings)->has_denorm = true;
    hlslc_options_set(parser->options, HLSLC_OPTION_DENORM,
                      parser_choose(parser, parser->value, modes));
}

static void handle_packing(Parser *parser, const Option *option)
{
    Settings *settings = parser->settings;
    if (settings->packing && settings->packing != option->value)
        console_error(parser->console, "'%s' conflicts with an earlier layout option",
                      parser->argument);
    settings->packing = (hlslc_packing)option->value;
}

static void handle_io_order(Parser *parser, const Option *option)
{
    static const Choice orders[] = {{"decl", false}, {"alpha", true}, {"", 0}};
    (void)option;
    hlslc_options_set(parser->options, HLSLC_OPTION_ALPHABETICAL_STAGE_IO,
                      parser_choose(parser, parser->value, orders));
}

static void handle_max_id(Parser *parser, const Option *option)
{
    (void)option;
    char *end;
    unsigned long long limit = strtoull(parser->value, &end, 16);
    if (*end || !isxdigit((unsigned char)*parser->value))
        parser_reject(parser, parser->value, "a hexadecimal number");
    hlslc_options_set(parser->options, HLSLC_OPTION_MAX_ID,
                      limit < UINT32_MAX ? (uint32_t)limit : UINT32_MAX);
}

static void handle_shift(Parser *parser, const Option *option)
{
    Settings *settings = parser->settings;
    int32_t amount = (int32_t)parser_number(parser, parser->value);
    const char *space = parser_take(parser);
    bool is_for_all = strcmp(space, "all") == 0;
    settings->shifts_all[option->target] |= is_for_all;
    if (++settings->shift_counts[option->target] > 1 && settings->shifts_all[option->target])
        console_error(parser->console, "'%s' for all spaces must be the only one of its kind",
                      parser->argument);
    hlslc_options_shift(parser->options, (hlslc_shift)option->target,
                        is_for_all ? HLSLC_ALL_SPACES : (int32_t)parser_number(parser, space),
                        amount);
}

static void handle_bind_register(Parser *parser, const Option *option)
{
    (void)option;
    const char *name = parser->value;
    uint32_t number = parser_register_number(parser, name);
    int32_t space = (int32_t)parser_number(parser, parser_take(parser));
    uint32_t binding = parser_number(parser, parser_take(parser));
    uint32_t set = parser_number(parser, parser_take(parser));
    hlslc_options_bind_register(parser->options, *name, number, space, set, binding);
    ((Settings *)parser->settings)->binds_registers = true;
}

static void handle_bind_implicit(Parser *parser, const Option *option)
{
    uint32_t binding = parser_number(parser, parser->value);
    uint32_t set = parser_number(parser, parser_take(parser));
    hlslc_options_bind_implicit(parser->options, (hlslc_implicit_resource)option->target, set,
                                binding);
}

static void handle_linkage(Parser *parser, const Option *option)
{
    static const Choice linkages[] = {{"internal", 0}, {"external", 1}, {"", 0}};
    if (option->form != FORM_FLAG)
        parser_choose(parser, parser->value, linkages);
    ((Settings *)parser->settings)->has_library_option = true;
}

static void handle_message_style(Parser *parser, const Option *option)
{
    static const Choice styles[] = {{"clang", MESSAGES_CLANG},        {"msvc", MESSAGES_MSVC},
                                    {"msvc-fallback", MESSAGES_MSVC}, {"vi", MESSAGES_CLANG},
                                    {"json", MESSAGES_JSON},          {"", 0}};
    (void)option;
    Settings *settings = parser->settings;
    settings->message_style = (MessageStyle)parser_choose(parser, parser->value, styles);
}

static void handle_color(Parser *parser, const Option *option)
{
    static const Choice choices[] = {
        {"auto", COLOR_AUTO}, {"always", COLOR_ALWAYS}, {"never", COLOR_NEVER}, {"", 0}};
    Settings *settings = parser->settings;
    settings->color =
        (ColorChoice)(option->form == FORM_FLAG ? option->value
                                                : parser_choose(parser, parser->value, choices));
}

static void handle_thread_count(Parser *parser, const Option *option)
{
    (void)option;
    Settings *settings = parser->settings;
    settings->batch.thread_count = parser_number(parser, parser->value);
    if (!settings->batch.thread_count)
        parser_reject(parser, parser->value, "at least one thread");
}

static void handle_permuted_define(Parser *parser, const Option *option)
{
    Permutation *permutation = ((Settings *)parser->settings)->permutation;
    if (permutation) {
        /* Debug information then records what a single run would have been given. */
        const char **written = &parser->arguments.items[parser->next - 1];
        int prefix = (int)(strlen(*written) - strlen(parser->value));
        parser->value = permutation_choose(permutation, &parser->pool, parser->value);
        *written = pool_format(&parser->pool, "%.*s%s", prefix, *written, parser->value);
    }
    handle_define(parser, option);
}

static void handle_second_value(Parser *parser, const Option *option)
{
    (void)option;
    parser_take(parser);
}

static const char direct3d_only[] = "it concerns Direct3D's containers, and the output is SPIR-V";

/* clang-format off */
#define SHIFT(letter, shift) \
    {"-fvk-" letter "-shift", FORM_SEPARATE, "N SPACE|all", handle_shift, shift, 0, "Add N to the bindings of " letter " registers"}
#define BIND(name, resource, what) \
    {"-fvk-bind-" name, FORM_SEPARATE, "BINDING SET", handle_bind_implicit, resource, 0, "Bind " what}

static const Option options[] = {
    HEADING("Target"),
    VALUE("-T", FORM_EITHER, "PROFILE", handle_profile, "vs, hs, ds, gs, ps, cs, as, ms or lib, and a model: ps_6_0"),
    TEXT_FIELD("-E", FORM_EITHER, "NAME", entry_point, "The entry point (default main)"),
    IGNORED("-spirv", FORM_FLAG, ""),
    VALUE("-fspv-target-env=", FORM_JOINED, "ENV", handle_environment, "vulkan1.0 (default) to vulkan1.4, vulkan1.1spirv1.4, universal1.5"),
    TEXT_SETTING("-fspv-extension=", FORM_JOINED, "NAME", EXTENSION, "Allow only the named SPIR-V extensions; KHR names a group"),
    TEXT_SETTING("-fspv-entrypoint-name=", FORM_JOINED, "NAME", OUTPUT_ENTRY_POINT, "The entry point's name in the module"),
    VALUE("-fspv-max-id", FORM_SEPARATE, "HEX", handle_max_id, "The limit on ids (default 3FFFFF)"),

    HEADING("Preprocessor"),
    {"-D", FORM_EITHER, "NAME[=VALUE]", handle_permuted_define, 0, true, "Define a macro (default value 1); in a batch, {a,b} permutes"},
    VALUE("-U", FORM_EITHER, "NAME", handle_undefine, "Undefine a macro"),
    TEXT_SETTING("-I", FORM_EITHER, "FOLDER", INCLUDE_FOLDER, "Search FOLDER for included files"),
    FLAG_FIELD("-P", preprocesses, "Only preprocess, to the input's name with .i"),
    TEXT_FIELD("-Fi", FORM_EITHER, "FILE", preprocessed_path, "With -P, preprocess to FILE"),
    FLAG_FIELD("-Po", preprocesses_as_fxc, NULL),
    FLAG_FIELD("-H -Vi", prints_includes, "List the included files"),
    SETTING("-ignore-line-directives", IGNORE_LINE_DIRECTIVES, 1, "Ignore #line"),
    SETTING("-flegacy-macro-expansion", LEGACY_MACRO_EXPANSION, 1, "Expand the operands of ## first, as FXC does"),

    UNRECORDED_HEADING("Output (a FILE of - is standard output)"),
    TEXT_FIELD("-Fo", FORM_EITHER, "FILE", module_path, "Write the module"),
    TEXT_FIELD("-o", FORM_SEPARATE, "FILE", module_path, "The same as -Fo"),
    TEXT_FIELD("-Fc", FORM_EITHER, "FILE", assembly_path, "Write assembly, which is printed if nothing else is asked for"),
    TEXT_FIELD("-Fh", FORM_EITHER, "FILE", header_path, "Write the module as an aligned byte array for C and C++"),
    TEXT_FIELD("-Vn", FORM_EITHER, "NAME", variable, "The array's name (default g_ and the entry point)"),
    TEXT_FIELD("--reflect", FORM_SEPARATE, "FILE", reflection_path, "Write the reflection as JSON"),
    FLAG_FIELD("-M", prints_rule, "Only print the dependencies, as a rule for Make or Ninja"),
    FLAG_FIELD("-MD", writes_rule, "Also write that rule, to the output's name with .d"),
    TEXT_FIELD("-MF", FORM_EITHER, "FILE", rule_path, "Also write that rule, to FILE"),
    TEXT_FIELD("-MT", FORM_EITHER, "TARGET", rule_target, "The rule's target (default: the outputs)"),
    FLAG_FIELD("-MP", adds_empty_rules, "Add an empty rule for each header, so that Make survives its removal"),
    FLAG_FIELD("-fsyntax-only", only_checks, "Stop after checking syntax and types"),
    FLAG_FIELD("--dump-tree -ast-dump", prints_tree, "Print the typed tree"),
    FLAG_FIELD("--dump-lowered-ir", prints_lowered_ir, "Print the IR before optimisation"),
    FLAG_FIELD("--dump-ir", prints_optimized_ir, "Print the IR after optimisation"),
    FLAG_FIELD("--time-report -ftime-report", prints_times, "Report how long each phase took"),

    HEADING("Language"),
    VALUE("-HV", FORM_EITHER, "VERSION", handle_hlsl_version, "2016, 2017, 2018, 2021 (default) or 202x"),
    FLAG_FIELD("-enable-16bit-types", has_16bit_types, "Real 16-bit types; needs shader model 6.2 and HLSL 2018"),
    FLAG_FIELD("-Zpr", is_row_major, "Pack matrices in row-major order"),
    FLAG_FIELD("-Zpc", is_column_major, "Pack matrices in column-major order (default)"),

    HEADING("Code"),
    SETTING("-Od -O0 -fcgl", OPTIMIZE, 0, "Keep functions and variables wherever that is legal"),
    SETTING("-O1 -O2 -O3", OPTIMIZE, 1, "Optimise (default); the levels are the same"),
    {"-Oconfig=", FORM_JOINED, "PASSES", handle_setting, HLSLC_OPTION_OPTIMIZE, 1, NULL},
    SETTING("-Gis", IEEE_STRICT, 1, "Keep to IEEE arithmetic"),
    SETTING("-ffinite-math-only", FINITE_MATH, 1, "Assume that no value is infinite or NaN"),
    SETTING("-fno-finite-math-only", FINITE_MATH, 0, NULL),
    VALUE("-denorm", FORM_EITHER, "MODE", handle_denorm, "any (default), preserve or ftz; needs shader model 6.2"),
    SETTING("-fspv-use-vulkan-memory-model", VULKAN_MEMORY_MODEL, 1, "Use the Vulkan memory model"),
    SETTING("-fspv-enable-maximal-reconvergence", MAXIMAL_RECONVERGENCE, 1, "Ask for maximal reconvergence"),
    FLAG_FIELD("-Zi", has_zi, "Add file names, source text, lines and the command line"),
    VALUE("-fspv-debug=", FORM_JOINED, "KIND", handle_debug, "file, source, line, tool, rich[-with-source], vulkan[-with-source]"),
    SETTING("--strip-names", STRIP_NAMES, 1, "Leave names out of the module"),

    HEADING("Resources"),
    SHIFT("b", HLSLC_SHIFT_B),
    SHIFT("s", HLSLC_SHIFT_S),
    SHIFT("t", HLSLC_SHIFT_T),
    SHIFT("u", HLSLC_SHIFT_U),
    SETTING("-fvk-auto-shift-bindings", AUTO_SHIFT_BINDINGS, 1, "Shift resources that have no register too"),
    VALUE("-fvk-bind-register -vkbr", FORM_SEPARATE, "REGISTER SPACE BINDING SET", handle_bind_register, "Bind one register; then all must be bound so"),
    BIND("globals", HLSLC_GLOBALS, "the $Globals block"),
    BIND("resource-heap", HLSLC_RESOURCE_HEAP, "ResourceDescriptorHeap"),
    BIND("sampler-heap", HLSLC_SAMPLER_HEAP, "SamplerDescriptorHeap"),
    BIND("counter-heap", HLSLC_COUNTER_HEAP, "the counters of the heap's buffers"),
    SETTING("-fspv-use-descriptor-heap", DESCRIPTOR_HEAP, 1, "Reach the heaps through SPV_EXT_descriptor_heap"),
    {"-auto-binding-space", FORM_SEPARATE, "SET", handle_number_setting, HLSLC_OPTION_DEFAULT_SET, 0, "The set of resources that name no space"},
    SETTING("-fspv-flatten-resource-arrays", FLATTEN_RESOURCE_ARRAYS, 1, "Give each element of an array a binding"),
    SETTING("-fspv-preserve-bindings", PRESERVE_BINDINGS, 1, "Keep unused resources"),
    SETTING("-fspv-use-unknown-image-format", UNKNOWN_IMAGE_FORMAT, 1, "Infer no format for storage images"),
    FLAG("-fvk-use-dx-layout", handle_packing, HLSLC_PACKING_DX, "Lay out buffers as Direct3D does"),
    FLAG("-fvk-use-gl-layout", handle_packing, HLSLC_PACKING_GL, "Lay out buffers as std140 and std430"),
    FLAG("-fvk-use-scalar-layout", handle_packing, HLSLC_PACKING_SCALAR, "Align each member to its scalar type"),
    SETTING("-fspv-use-legacy-buffer-matrix-order", LEGACY_BUFFER_MATRIX_ORDER, 1, "Matrices in raw buffers are row-major"),
    SETTING("-fspv-reflect", REFLECT_DECORATIONS, 1, "Put semantics and HLSL types in the module"),

    HEADING("Inputs and outputs"),
    VALUE("-fvk-stage-io-order=", FORM_JOINED, "ORDER", handle_io_order, "Assign locations in decl (default) or alpha order"),
    SETTING("-pack-optimized -pack_optimized", PACK_SIGNATURES, 1, "Let inputs and outputs share locations"),
    SETTING("-fspv-preserve-interface", PRESERVE_INTERFACE, 1, "Keep unused inputs and outputs"),
    SETTING("-fvk-invert-y", INVERT_Y, 1, "Negate SV_Position.y on output"),
    SETTING("-fvk-use-dx-position-w", DX_POSITION_W, 1, "Take the reciprocal of SV_Position.w on input"),
    SETTING("-fvk-support-nonzero-base-instance", NONZERO_BASE_INSTANCE, 1, "Subtract the base from SV_InstanceID"),
    SETTING("-fvk-support-nonzero-base-vertex", NONZERO_BASE_VERTEX, 1, "Subtract the base from SV_VertexID"),

    UNRECORDED_HEADING("Batches"),
    TEXT_FIELD("--batch", FORM_SEPARATE, "FILE", batch.path, "Run each line of FILE as a command line, after these options"),
    VALUE("-j", FORM_EITHER, "N", handle_thread_count, "Use N threads (default: one for each core)"),
    FLAG_FIELD("--watch", batch.watches, "Keep running, and recompile what a saved file affects"),
    FLAG_FIELD("--check-pipeline", batch.checks_pipeline, "Check the batch's shaders against each other, as one pipeline"),

    UNRECORDED_HEADING("Messages"),
    SETTING("-WX", WARNINGS_ARE_ERRORS, 1, "Treat the warnings that DXC also has as errors"),
    TEXT_SETTING("-W", FORM_JOINED, "[no-][error=]NAME", WARNING, "Switch a warning on or off, or make it an error"),
    SETTING("-no-warnings", NO_WARNINGS, 1, "Give no warnings"),
    TEXT_FIELD("-Fe", FORM_EITHER, "FILE", message_path, "Write messages to FILE"),
    VALUE("-fdiagnostics-format=", FORM_JOINED, "STYLE", handle_message_style, "clang (default), msvc or json"),
    FLAG("-fdiagnostics-color -fcolor-diagnostics", handle_color, COLOR_ALWAYS, NULL),
    FLAG("-fno-diagnostics-color -fno-color-diagnostics", handle_color, COLOR_NEVER, NULL),
    VALUE("-fdiagnostics-color=", FORM_JOINED, "WHEN", handle_color, "auto (default), always or never"),
    FLAG("--help -? -h", handle_help, 0, "Print this help"),
    FLAG("--version", handle_version, 0, "Print the version"),

    VALUE("-default-linkage", FORM_SEPARATE, "LINKAGE", handle_linkage, NULL),
    FLAG("-export-shaders-only", handle_linkage, 0, NULL),
    VALUE("-opt-select", FORM_SEPARATE, "NAME VALUE", handle_second_value, NULL),
    IGNORED("-nologo -Vd -Ges -Gfa -Gfp -Zs -Zss -Zsb -Cc -Ni -No -Lx -v -verbose "
            "-all-resources-bound -all_resources_bound -res-may-alias -res_may_alias "
            "-pack-prefix-stable -pack_prefix_stable -Qembed_debug -Qstrip_debug -Qstrip_priv "
            "-Qstrip_reflect -Qstrip_rootsignature -Qsource_in_debug_module -Qpdb_in_private "
            "-Qkeep_reflect_in_dxil -Qstrip_reflect_from_dxil -Qunused-arguments "
            "-fspv-reduce-load-size -fspv-fix-func-call-arguments -fspv-use-emulated-heap "
            "-flegacy-resource-reservation -no-legacy-cbuf-layout -not_use_legacy_cbuf_load "
            "-enable-payload-qualifiers -disable-payload-qualifiers -enable-lifetime-markers "
            "-disable-lifetime-markers -force-zero-store-lifetimes -preserve-intermediate-values "
            "-ignore-opt-semdefs -fdisable-loc-tracking -fnew-inlining-behavior "
            "-disable-exception-handling -skip-serialization -fdiagnostics-show-option "
            "-fno-diagnostics-show-option", FORM_FLAG, ""),
    IGNORED("-ferror-limit=", FORM_JOINED, "VALUE"),
    IGNORED("-rootsig-define -force-rootsig-ver -force_rootsig_ver -setrootsignature -setprivate "
            "-Frs -Fsh -binding-table-define -validator-version -encoding -exports -precise-output "
            "-opt-enable -opt-disable -ignore-semdef -override-semdef -memdep-block-scan-limit",
            FORM_SEPARATE, "VALUE"),
    REFUSED("-Fd -Fre -verifyrootsignature -getprivate -import-binding-table", FORM_EITHER, direct3d_only),
    REFUSED("-ftime-trace", FORM_JOINED, "use --time-report"),
    REFUSED("-dumpbin -link -recompile -extractrootsignature", FORM_FLAG, direct3d_only),
    REFUSED("-metal", FORM_FLAG, "the output is always SPIR-V"),
    REFUSED("-Gec", FORM_FLAG, "it does not apply to SPIR-V; use -HV 2016"),
    REFUSED("-fspv-print-all -Odump -print-before -print-before-all -print-after -print-after-all", FORM_FLAG, "use --dump-lowered-ir and --dump-ir"),
};
/* clang-format on */

const Syntax dxc_syntax = {
    .name = "hlslc",
    .usage = "Usage: hlslc -T PROFILE [option]... FILE\n"
             "       hlslc --batch FILE [option]...\n\n"
             "Compiles HLSL to Vulkan SPIR-V, with DXC's options and conventions.\n"
             "Options start with - or /. @FILE reads more arguments from FILE.\n",
    .dialect = HLSLC_DIALECT_DXC,
    .options = options,
    .option_count = COUNT_OF(options),
    .takes_any_prefix = true,
    .add_input = add_input,
};

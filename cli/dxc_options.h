/* What DXC's options say, before the rules between them are applied. */
#ifndef HLSLC_CLI_DXC_OPTIONS_H
#define HLSLC_CLI_DXC_OPTIONS_H

#include "dxc.h"

enum { SHIFT_LETTERS = HLSLC_SHIFT_U + 1 };

typedef struct {
    Strings inputs;
    hlslc_stage stage;
    uint32_t shader_model, hlsl_version, debug;
    hlslc_packing packing;
    bool is_row_major, is_column_major, has_16bit_types, has_denorm, has_zi;
    bool binds_registers, has_library_option;
    unsigned shift_counts[SHIFT_LETTERS];
    bool shifts_all[SHIFT_LETTERS];
    const char *entry_point, *variable;
    const char *module_path, *assembly_path, *header_path, *message_path, *preprocessed_path;
    const char *reflection_path, *rule_path, *rule_target;
    bool preprocesses, preprocesses_as_fxc, prints_rule, writes_rule, adds_empty_rules,
        prints_includes, only_checks;
    bool prints_tree, prints_lowered_ir, prints_optimized_ir, prints_times;
    MessageStyle message_style;
    ColorChoice color;
    BatchSettings batch;
    Permutation *permutation; /* Null outside a batch. */
} Settings;

/* Its handlers fill a Settings. */
extern const Syntax dxc_syntax;

#endif

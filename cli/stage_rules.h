/* Binding options that glslang and glslc can limit to one stage. They wait in a list until the
 * stage of each input is known. */
#ifndef HLSLC_CLI_STAGE_RULES_H
#define HLSLC_CLI_STAGE_RULES_H

#include "arguments.h"

typedef enum { RULE_SHIFT, RULE_REGISTER, RULE_DEFAULT_SET } RuleKind;

typedef struct {
    RuleKind kind;
    hlslc_stage stage; /* HLSLC_STAGE_NONE for all. */
    hlslc_shift shift;
    char letter;
    uint32_t number; /* The shift's amount, or the register's number. */
    int32_t set;     /* A shift's may be HLSLC_ALL_SPACES. */
    uint32_t binding;
} StageRule;

typedef ARRAY(StageRule) StageRules;

/* By glslang's names, which are also extensions of files, and by glslc's. */
extern const Choice stage_names[];

/* Reads triples of `REGISTER SET BINDING`, from the parser's `value` on. */
void stage_rules_read_registers(StageRules *rules, Parser *parser, hlslc_stage stage);

/* A copy of `options` for one stage. */
hlslc_options *stage_rules_apply(const StageRules *rules, const hlslc_options *options,
                                 hlslc_stage stage);

#endif

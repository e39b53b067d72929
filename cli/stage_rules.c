/* Binding options for single stages. */
#include "stage_rules.h"

const Choice stage_names[] = {
    {"vert", HLSLC_STAGE_VERTEX},
    {"tesc", HLSLC_STAGE_HULL},
    {"tese", HLSLC_STAGE_DOMAIN},
    {"geom", HLSLC_STAGE_GEOMETRY},
    {"frag", HLSLC_STAGE_PIXEL},
    {"comp", HLSLC_STAGE_COMPUTE},
    {"task", HLSLC_STAGE_AMPLIFICATION},
    {"mesh", HLSLC_STAGE_MESH},
    {"rgen", HLSLC_STAGE_RAY_GENERATION},
    {"rint", HLSLC_STAGE_INTERSECTION},
    {"rahit", HLSLC_STAGE_ANY_HIT},
    {"rchit", HLSLC_STAGE_CLOSEST_HIT},
    {"rmiss", HLSLC_STAGE_MISS},
    {"rcall", HLSLC_STAGE_CALLABLE},
    {"vertex", HLSLC_STAGE_VERTEX},
    {"tesscontrol", HLSLC_STAGE_HULL},
    {"tesseval", HLSLC_STAGE_DOMAIN},
    {"geometry", HLSLC_STAGE_GEOMETRY},
    {"fragment", HLSLC_STAGE_PIXEL},
    {"compute", HLSLC_STAGE_COMPUTE},
    {"", 0},
};

void stage_rules_read_registers(StageRules *rules, Parser *parser, hlslc_stage stage)
{
    for (const char *name = parser->value;; name = parser_take(parser)) {
        StageRule rule = {.kind = RULE_REGISTER, .stage = stage, .letter = *name};
        rule.number = parser_register_number(parser, name);
        rule.set = (int32_t)parser_number(parser, parser_take(parser));
        rule.binding = parser_number(parser, parser_take(parser));
        ARRAY_PUSH(*rules, rule);
        if (*parser_peek(parser, 0) == '-' || !is_number(parser_peek(parser, 1)))
            return;
    }
}

hlslc_options *stage_rules_apply(const StageRules *rules, const hlslc_options *options,
                                 hlslc_stage stage)
{
    hlslc_options *copy = hlslc_options_copy(options);
    hlslc_options_set(copy, HLSLC_OPTION_STAGE, stage);
    for (size_t i = 0; i < rules->count; i++) {
        const StageRule *rule = &rules->items[i];
        if (rule->stage && rule->stage != stage)
            continue;
        if (rule->kind == RULE_SHIFT)
            hlslc_options_shift(copy, rule->shift, rule->set, (int32_t)rule->number);
        else if (rule->kind == RULE_REGISTER)
            hlslc_options_bind_register(copy, rule->letter, rule->number, HLSLC_ALL_SPACES,
                                        (uint32_t)rule->set, rule->binding);
        else
            hlslc_options_set(copy, HLSLC_OPTION_DEFAULT_SET, (uint32_t)rule->set);
    }
    return copy;
}

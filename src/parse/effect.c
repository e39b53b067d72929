/* What HLSL inherits from Direct3D's effect files and state objects. It is read and ignored. */
#include "parse/grammar.h"

static void warn_ignored(Parser *parser, const char *what)
{
    report_warning(parser->compilation, WARNING_EFFECTS_SYNTAX, parser->token->loc,
                   "%s belongs to effect files, and is ignored", what);
}

static void skip_angled(Parser *parser)
{
    for (int32_t depth = 0; !at(parser, TOKEN_END);) {
        depth +=
            at(parser, TOKEN_LESS) - at(parser, TOKEN_GREATER) - 2 * at(parser, TOKEN_SHIFT_RIGHT);
        skip_group(parser);
        if (depth <= 0)
            return;
    }
    syntax_error_missing(parser, TOKEN_GREATER);
}

void skip_effect_annotations(Parser *parser)
{
    warn_ignored(parser, "an annotation");
    skip_angled(parser);
}

bool skip_effect_declaration(Parser *parser)
{
    Word word = token_word(parser->token);
    if (word != WORD_TECHNIQUE && word != WORD_EFFECT_OBJECT && word != WORD_SUBOBJECT)
        return false;
    if (word != WORD_SUBOBJECT)
        warn_ignored(parser, word == WORD_TECHNIQUE ? "a technique" : "this object");
    while (before(parser, TOKEN_SEMICOLON)) {
        bool ends = word == WORD_TECHNIQUE && at(parser, TOKEN_LEFT_BRACE);
        if (at(parser, TOKEN_LESS))
            skip_angled(parser);
        else
            skip_group(parser);
        if (ends)
            return true;
    }
    expect(parser, TOKEN_SEMICOLON);
    return true;
}

bool skip_effect_state(Parser *parser)
{
    bool is_assigned = at(parser, TOKEN_EQUAL) && token_word(peek(parser)) == WORD_SAMPLER_STATE;
    if (!is_assigned && !at(parser, TOKEN_LEFT_BRACE))
        return false;
    warn_ignored(parser, "a block of state");
    if (is_assigned)
        parser->token += 2;
    skip_group(parser);
    return true;
}

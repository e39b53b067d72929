/* Tells whether a type or a value starts at the cursor, without moving it. */
#include "parse/template.h"
#include "sema/intrinsic.h"

/* Only reading a qualified name to its end tells what it is. */
static bool reads_as_type(Parser *parser)
{
    Replay trial;
    Reference reference;
    replay_begin_trial(parser, &trial);
    parse_reference(parser, &reference, FIND_ANY);
    bool is_type = reference.type.type || (reference.is_error && at(parser, TOKEN_NAME));
    replay_end(parser, &trial);
    return is_type;
}

typedef struct {
    const Token *token;
    const Scope *scope;
    const Instance *instance;
    bool is_type;
} Reading;

/* A template's argument is read once for each list around it. Without a memory of the answer,
 * `A<A<A<int>::type>::type>::type` would double the work at every level. */
static bool at_qualified_type(Parser *parser)
{
    if (!parser->in_angles || !parser->compilation->mute_depth)
        return reads_as_type(parser);
    Reading question = {parser->token, parser->scope, parser->instance, false};
    uint64_t key = hash_mix(hash_mix(pointer_key(question.token), pointer_key(question.scope)),
                            pointer_key(question.instance));
    const Reading *known;
    for (MapProbe probe = map_probe(&parser->readings, key); (known = map_next(&probe));) {
        if (known->token == question.token && known->scope == question.scope &&
            known->instance == question.instance)
            return known->is_type;
    }
    question.is_type = reads_as_type(parser);
    map_add(parser->arena, &parser->readings, key,
            arena_copy(parser->arena, &question, sizeof question));
    return question.is_type;
}

static bool at_type_keyword(Parser *parser, Word word)
{
    switch (word) {
    case WORD_STRUCT:
    case WORD_CLASS:
        return true;
    case WORD_AUTO:
    case WORD_ENUM:
    case WORD_INTERFACE:
    case WORD_TYPENAME:
    case WORD_UNSIGNED:
    case WORD_DECLTYPE:
        return !scope_lookup(parser, parser->token->name, FIND_ANY);
    default:
        return word_is_qualifier(word) && at_qualifier(parser);
    }
}

bool at_type(Parser *parser)
{
    if (!at(parser, TOKEN_NAME))
        return at(parser, TOKEN_COLON_COLON) && at_qualified_type(parser);
    Name *name = parser->token->name;
    Word word = name_word(name);
    if (word != WORD_NONE && at_type_keyword(parser, word))
        return true;
    TokenKind next = (TokenKind)peek(parser)->kind;
    if (next == TOKEN_COLON_COLON)
        return at_qualified_type(parser);

    /* No value is followed by a name, so a variable cannot hide the type there. */
    const Symbol *symbol = scope_lookup(parser, name, next == TOKEN_NAME ? FIND_TYPES : FIND_ANY);
    if (!symbol)
        return word_is_type(word) || sema_builtin_type(&parser->sema, name);
    if (symbol->kind == SYMBOL_TYPE && next != TOKEN_LESS)
        return true;
    if (symbol_type_template(symbol))
        return !at_qualifier_name(parser) || at_qualified_type(parser);
    return symbol->kind >= SYMBOL_TYPE && at_qualified_type(parser);
}

/* The parser's state, and its cursor over the tokens.
 *
 * The parser descends recursively and builds the typed tree in the same pass. After a syntax error
 * the cursor shows only the end of the input and messages are muted, so every rule unwinds without
 * checks of its own, until a list of statements or declarations calls `parser_recover`. */
#ifndef HLSLC_PARSE_PARSER_H
#define HLSLC_PARSE_PARSER_H

#include "parse/scope.h"
#include "parse/word.h"
#include "pp/token.h"

/* Each is false for DXC. */
typedef struct {
    bool has_every_feature;     /* Templates and the like, whatever the language version. */
    bool has_layout_qualifiers; /* `layout(binding = 1)` */
    bool has_block_instances;   /* `cbuffer Block { ... } name;` */
    bool has_list_arguments;    /* `f({1, 2})` */
    bool has_struct_texels;     /* `Texture2D<Struct>` */
    bool has_unsized_fields;
    bool has_loose_attributes; /* Any place will do, and `numthreads` may lack dimensions. */
    bool lacks_image_format;   /* Only `spv::format_*` gives an image its format. */

    bool scopes_loop_variables;      /* Also before HLSL 2021. */
    bool declares_after_initializer; /* In `float x = x`, the second is an outer one. */
    bool repeats_uniforms;           /* Declaring one again with its type does nothing. */
    bool repeats_fields;             /* A name that several fields have means the first. */
    bool overloads_intrinsics; /* Otherwise an intrinsic that fits a call hides every function. */

    bool const_globals_are_static; /* If they have an initialiser. */
    bool ignores_field_initializers;
    bool defaults_are_constant; /* Those of parameters. */
} ParseRules;

/* The function being checked. */
typedef struct {
    Function *function;
    Scope *enclosing;     /* Around its parameters. */
    uint32_t first_order; /* Symbols up to this one were declared outside it. */
    uint32_t loop_depth;
    struct SwitchLabels *labels; /* Of the innermost switch. */
    bool has_imports;            /* One of its blocks has a `using namespace`. */
    bool accepts_labels;         /* Only plain blocks lie between here and that switch. */
} Body;

struct Parser {
    const Token *token;
    const Token *half_read; /* A `>>` whose first half has closed a template's arguments. */
    const Token *failed_at; /* Where the cursor was at a syntax error, until recovery. */
    Scope *scope;
    uint32_t horizon;    /* The last declaration that the tokens being read can see. */
    bool in_angles;      /* `>` ends an expression. */
    bool is_unevaluated; /* Inside `decltype` or `sizeof`. */
    Body *body;          /* Or null. */
    Instance *instance;  /* Whose tokens are being replayed, or null. */
    Variable *block;     /* The cbuffer or tbuffer being read, or null. */
    uint32_t open_records;

    Sema sema;
    Compilation *compilation;
    Arena *arena;
    Types *types;
    const ParseRules *rules;
    const Token *first, *end;
    const Name *classified; /* The names up to this one have their Word. */
    Scope *file_scope;
    uint32_t declaration_count, instance_count, replay_count, explained_error_count;
    bool has_free_operators, has_namespaces, uses_namespaces;
    bool has_hidden_builtins; /* Something declared has the name of a numeric type. */
    Symbol *spare_symbols;
    Scopes reached_scopes; /* See `scope_with_imports`. */
    uint32_t search_count;
    VEC(Expr *) operands;      /* A stack of the lists being read. */
    Functions waiting_methods; /* Whose bodies are checked when their struct is complete. */
    Functions used_instances;  /* Whose bodies are checked at the end of the file. */
    Map instances, numbered_types;
    Map readings;               /* Whether the qualified names in template arguments are types. */
    const Type *truth_types[2]; /* `std::false_type` and `std::true_type`, once needed. */
    Map template_names;         /* Tells `a < b` from `a<b>` in tokens that are only skipped. */
};

static inline bool at(const Parser *parser, TokenKind kind)
{
    return parser->token->kind == kind;
}

static inline const Token *token_after(const Token *token)
{
    return token + (token->kind != TOKEN_END);
}

static inline const Token *peek(const Parser *parser)
{
    return token_after(parser->token);
}

/* Returns the token that it passes. */
static inline const Token *advance(Parser *parser)
{
    const Token *token = parser->token;
    parser->token = token_after(token);
    return token;
}

static inline bool accept(Parser *parser, TokenKind kind)
{
    if (!at(parser, kind))
        return false;
    parser->token++;
    return true;
}

static inline Word token_word(const Token *token)
{
    return token->kind == TOKEN_NAME ? name_word(token->name) : WORD_NONE;
}

static inline bool accept_word(Parser *parser, Word word)
{
    return token_word(parser->token) == word && accept(parser, TOKEN_NAME);
}

/* Whether a list that `closer` ends has another item. */
static inline bool before(const Parser *parser, TokenKind closer)
{
    return !at(parser, closer) && !at(parser, TOKEN_END);
}

static inline bool at_closing_angle(const Parser *parser)
{
    return at(parser, TOKEN_GREATER) || at(parser, TOKEN_SHIFT_RIGHT);
}

/* The start of an attribute, even where one bracket would start an array's size. */
static inline bool at_double_bracket(const Parser *parser)
{
    return at(parser, TOKEN_LEFT_BRACKET) && parser->token[1].kind == TOKEN_LEFT_BRACKET;
}

static inline Name *parser_intern(Parser *parser, const char *text)
{
    Names *names = &parser->compilation->names;
    uint32_t count = names->count;
    Name *name = names_intern_string(names, text);
    if (names->count != count)
        word_classify(name);
    return name;
}

/* The Name whose `text` this is. */
static inline Name *name_of_text(const char *text)
{
    return (Name *)(void *)(text - offsetof(Name, text));
}

static inline bool name_is_operator(const Name *name)
{
    size_t length = strlen("operator");
    return name->length > length && !memcmp(name->text, "operator", length) &&
           strchr("+-*/%&|^~!<>=([,.", name->text[length]);
}

RARELY_CALLED void syntax_error(Parser *parser, SourceLoc loc, const char *format, ...)
    PRINTF_LIKE(3);
/* Unwinds as after a syntax error, for an error that has been reported. */
void syntax_abandon(Parser *parser);
void syntax_error_expected(Parser *parser, const char *what);
void syntax_error_missing(Parser *parser, TokenKind kind);
/* After a syntax error, moves past the statement or declaration that began at `start`. */
void parser_recover(Parser *parser, const Token *start);

static inline void expect(Parser *parser, TokenKind kind)
{
    if (!accept(parser, kind))
        syntax_error_missing(parser, kind);
}

/* Gives a placeholder after an error. */
Name *expect_keyword_as_name(Parser *parser);

static inline Name *expect_name(Parser *parser)
{
    if (at(parser, TOKEN_NAME) && name_word(parser->token->name) == WORD_NONE)
        return parser->token++->name;
    return expect_keyword_as_name(parser);
}

void expect_closing_angle(Parser *parser);
/* Reports the use of `feature` in an older language version than the one that brought it. */
void require_version(Parser *parser, SourceLoc loc, uint32_t version, const char *feature);
bool parser_has_version(const Parser *parser, uint32_t version);

/* Passes one token, or a whole group if that token opens one. */
void skip_group(Parser *parser);
/* Passes a declaration, up to and with its semicolon or its body. */
void skip_declaration(Parser *parser);

/* What a replay of other tokens suspends. */
typedef struct {
    const Token *token, *half_read, *failed_at;
    Scope *scope;
    Body *body;
    Instance *instance;
    Variable *block;
    uint32_t horizon, open_records, mute_depth, muted_error_count;
    bool in_angles, is_unevaluated;
} Replay;

/* Counts towards the limit on the work that templates cause. */
void replay_count_step(Parser *parser);
void replay_begin(Parser *parser, Replay *replay, const Token *start, Scope *scope);
/* A replay from the same place, in the same function, with messages muted. */
void replay_begin_trial(Parser *parser, Replay *replay);
/* Puts the cursor back. False if a muted error occurred, which is then forgotten. */
bool replay_end(Parser *parser, const Replay *replay);

#endif

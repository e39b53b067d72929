/* The preprocessor's state, and what its files ask of each other. */
#ifndef HLSLC_PP_PREPROCESSOR_H
#define HLSLC_PP_PREPROCESSOR_H

#include "pp/lexer.h"
#include "pp/preprocess.h"

enum {
    MAX_TOKENS = 1 << 23,
    MAX_EXPANDED_TOKENS = 1 << 26, /* Most are soon replaced by others. */
    MAX_EXPANSION_MEMORY = 512 << 20,
    MAX_INCLUDE_DEPTH = 200,
    MAX_INCLUSIONS = 1 << 18,
    MAX_MACRO_PARAMETERS = 256
};

typedef struct {
    bool braces_group_arguments; /* A comma between braces does not end a macro's argument. */
    bool expands_before_pasting; /* The operands of ## are expanded first. */
    bool true_is_one;            /* In #if. */
    bool checks_pack_matrix;     /* An unknown order is an error, not a warning. */
} PreprocessorRules;

typedef enum {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_LINE,
    MACRO_FILE,
    MACRO_COUNTER,
    MACRO_PRAGMA,
    MACRO_HAS_INCLUDE,
    MACRO_HAS_FEATURE
} MacroKind;

/* Most macros are never used, so a body stays text until it is needed. */
typedef struct Macro {
    const char *text;  /* The definition, from the macro's name on. */
    const Token *body; /* Null until it is lexed. */
    Name **parameters;
    SourceLoc loc;              /* Nowhere for a predefined one, whose text is only its body. */
    uint32_t size, body_offset; /* In `text`. */
    uint32_t body_count;
    uint16_t parameter_count;
    uint8_t kind; /* MacroKind */
    bool is_variadic, pastes;
    bool is_active; /* It is being expanded, so its name stands for itself. */
} Macro;

/* Tokens that are read before the file's: a macro's replacement, or an argument. */
typedef struct {
    const Token *next, *end;
    Macro *macro;      /* Null for an argument, whose end cannot be passed. */
    struct Call *call; /* Holds the tokens, unless they are the macro's body. */
    SourceLoc shift;   /* Added to the tokens' locations. */
} Expansion;

typedef struct {
    SourceFile source;
    FileStatus status;
    uint64_t identity; /* As in a FileText. */
    const Name *guard; /* While this is defined, the file has no effect. */
    bool is_once, is_listed;
} File;

typedef struct {
    const char *path;
    File *file;
} KnownPath;

typedef struct {
    File *file;
    SourceSpan span;            /* The latest. */
    uint32_t resume_offset;     /* Where to go on after an #include. */
    uint32_t outer_conditions;  /* Those that were open when the file began. */
    const Name *guard;          /* What the #ifndef at the file's start tests. */
    uint64_t progress_at_start; /* See `preprocessor_progress`. */
    uint64_t progress_at_guard_end;
    LeadingHeader *leading; /* If `preprocessor_next_header` has stopped at it. */
} Inclusion;

typedef struct {
    SourceLoc loc;
    bool is_taken; /* One of its branches was. */
    bool has_else;
} Condition;

struct Preprocessor {
    Compilation *compilation;
    Arena *arena, *token_arena;
    PreprocessorRules rules;
    Purpose purpose;
    Lexer lexer;
    Tokens output;
    uint32_t adopted_token_count; /* Those before `output`: see pp/header.h. */
    Tokens body;                  /* The macro body that is being lexed. */
    Text scratch;                 /* For paths and spellings, until the next use. */
    uint32_t directive_count;
    VEC(Condition) conditions;

    FileReader reader;
    Map files_by_path, files_by_identity;
    VEC(KnownPath *) known_paths;
    VEC(Inclusion) inclusions;
    Strings outer_folders; /* Of the files around a header that is preprocessed on its own. */
    uint32_t inclusion_count, included_size, deepest_inclusion;

    VEC(Expansion) expansions;
    struct Call *spare_calls;
    bool is_amid_arguments;  /* The current directive interrupts a macro call. */
    uint32_t expanded_count; /* Tokens that macros have made. */
    uint32_t counter;
    SourceLoc next_macro_loc;
    uint8_t carried_flags; /* From a macro's name to the first token that comes of it. */

    uint8_t packing;        /* TokenFlags */
    uint32_t packing_start; /* The first token of the output that it applies to. */
    VEC(WarningLevels) pushed_warning_levels;
    Stage stage;
};

/* Grows with every token and directive, which shows whether any stand outside a file's guard. */
static inline uint64_t preprocessor_progress(const Preprocessor *pp)
{
    return (uint64_t)pp->output.count + pp->expanded_count + pp->directive_count;
}

static inline bool token_is_word(const Token *token, const char *word)
{
    return token->kind == TOKEN_NAME && !strcmp(token->name->text, word);
}

/* preprocess.c */
void preprocessor_init(Preprocessor *pp, Compilation *compilation, FileReader reader,
                       Purpose purpose);
/* Moves the output to where there is room for `capacity` tokens. */
void preprocessor_reserve(Preprocessor *pp, uint32_t capacity);
void preprocessor_emit(Preprocessor *pp, Token token);

/* directive.c: the lexer stands after the '#'. */
void directive_run(Preprocessor *pp, SourceLoc loc);
/* Warns if the line has more tokens. */
void directive_expect_end(Preprocessor *pp, const char *directive);
/* Reports the conditions that the current file leaves open. */
void directive_close_conditions(Preprocessor *pp);

/* condition.c: evaluates the rest of the line. Sets `guard` if it is just `!defined NAME`. */
bool condition_evaluate(Preprocessor *pp, const Name **guard);

/* define.c */
void macro_define(Preprocessor *pp);
/* The name that #define, #undef or #ifdef takes, or null after an error. */
Name *macro_read_name(Preprocessor *pp, SourceLoc *loc);
void macro_lex_body(Preprocessor *pp, Macro *macro);

/* expand.c */
Token expand_next(Preprocessor *pp);
Token expand_next_raw(Preprocessor *pp);
/* Emits all that comes of a macro's name that was read from the file. */
void expand_to_output(Preprocessor *pp, Token name);
/* Drops what a directive has left unread of its macros. */
void expand_abandon(Preprocessor *pp);
/* Counts tokens that a macro has made against the limit. */
void expand_charge(Preprocessor *pp, SourceLoc loc, uint32_t count);

/* spell.c: tokens made from text. */
/* Sets `left` to the two joined. If they make no token, reports that and returns false. */
bool spell_paste(Preprocessor *pp, Token *left, const Token *right);
Token spell_stringify(Preprocessor *pp, SourceLoc loc, const Token *tokens, uint32_t count);
Token spell_string(Preprocessor *pp, SourceLoc loc, const char *contents);
Token spell_number(Preprocessor *pp, SourceLoc loc, uint32_t value);
/* A string's contents, with `\\` and `\"` undone, padded like a file. */
char *spell_unquote(Preprocessor *pp, const Token *string);

/* include.c */
/* The file that was read by that path, or else has that identity, or null. */
File *include_known_file(const Preprocessor *pp, const char *path, uint64_t identity);
void include_remember(Preprocessor *pp, const char *path, File *file);
void include_main_file(Preprocessor *pp, const MainFile *main_file);
/* Text that is read next and is no dependency. */
void include_text(Preprocessor *pp, const char *name, Text *text);
void include_directive(Preprocessor *pp, SourceLoc loc);
/* Reads the operand of `__has_include`. */
bool include_exists(Preprocessor *pp);
/* Returns to the including file. False at the end of the main one. */
bool include_leave(Preprocessor *pp);
/* Gives the next line a number and, unless `path` is null, a file name. */
void include_renumber(Preprocessor *pp, uint32_t line, const char *path);

/* path.c: each leaves its result in `text`. */
const char *path_join(Text *text, const char *folder, size_t folder_length, const char *name);
/* Removes each `name/..` from a joined path. */
const char *path_collapse(Text *text);
/* The length of all but the last name. */
size_t path_folder_length(const char *path);

/* pragma.c */
void pragma_run(Preprocessor *pp, Lexer *lexer, SourceLoc loc);
/* Reads and runs the operand of `_Pragma`. */
void pragma_operator(Preprocessor *pp, SourceLoc loc);
/* Marks the output so far with the matrix order in force. */
void pragma_flush_packing(Preprocessor *pp);

/* predefined.c: the peer's macros, then the options'. */
void predefine_macros(Preprocessor *pp);
/* Also those of the peer's that nothing has named yet. */
void predefine_all_macros(Preprocessor *pp);

#endif

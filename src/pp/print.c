/* Preprocessed text. Each line keeps its number and indentation, with #line where blank lines would
 * not do, so that compiling the text gives the same messages. */
#include "pp/preprocessor.h"

enum { MAX_BLANK_LINES = 8, MAX_INDENT = 200 };

typedef struct {
    Preprocessor *pp;
    Text *text;
    const char *path;
    Token quoted_path;
    uint32_t line;
    const Token *previous; /* Null at the start of a line. */
} Printer;

static void end_line(Printer *printer)
{
    text_add_char(printer->text, '\n');
    printer->line++;
    printer->previous = NULL;
}

static void start_line(Printer *printer, const Token *token)
{
    SourcePosition position = sources_resolve(&printer->pp->compilation->sources, token->loc);
    if (printer->previous)
        end_line(printer);
    bool is_same_file = printer->path && !strcmp(printer->path, position.path);
    if (!is_same_file || position.line - printer->line > MAX_BLANK_LINES) {
        if (!is_same_file)
            printer->quoted_path = spell_string(printer->pp, token->loc, position.path);
        printer->path = position.path;
        printer->line = position.line;
        text_add(printer->text, "#line ");
        text_add_unsigned(printer->text, position.line);
        text_add_char(printer->text, ' ');
        token_write(printer->text, &printer->quoted_path);
        text_add_char(printer->text, '\n');
    }
    while (printer->line != position.line)
        end_line(printer);
    if (!(token->flags & TOKEN_PRAGMA) && position.column <= MAX_INDENT)
        text_add_spaces(printer->text, position.column - 1);
}

static bool is_word_like(const Token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER;
}

/* Whether two tokens that macros have brought together would be read as something else. */
static bool would_merge(const Token *left, const Token *right)
{
    static const char pairs[][3] = {
        "++", "--", "&&", "||", "<<", ">>", "::", "##", "->", "//", "/*", "..",
        "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<=", ">=", "==", "!="};
    if (left->kind == TOKEN_NUMBER) {
        char last = (char)(left->text[left->length - 1] | 0x20);
        bool has_sign = right->kind == TOKEN_PLUS || right->kind == TOKEN_MINUS ||
                        right->kind == TOKEN_PLUS_PLUS || right->kind == TOKEN_MINUS_MINUS;
        return is_word_like(right) || (has_sign && (last == 'e' || last == 'p')) ||
               (right->kind == TOKEN_DOT && right->loc != left->loc + left->length);
    }
    if (left->kind <= TOKEN_STRAY)
        return is_word_like(left) && is_word_like(right);
    if (right->kind <= TOKEN_STRAY)
        return left->kind == TOKEN_DOT && right->kind == TOKEN_NUMBER;
    const char *spelling = token_kind_spelling(left->kind);
    char last = spelling[strlen(spelling) - 1];
    char first = token_kind_spelling(right->kind)[0];
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i][0] == last && pairs[i][1] == first)
            return true;
    return false;
}

static void print_token(Printer *printer, const Token *token)
{
    if (!printer->previous || (token->flags & (TOKEN_STARTS_LINE | TOKEN_PRAGMA)))
        start_line(printer, token);
    else if ((token->flags & TOKEN_AFTER_SPACE) || would_merge(printer->previous, token))
        text_add_char(printer->text, ' ');
    token_write(printer->text, token);
    printer->previous = token;
    if (token->flags & TOKEN_PRAGMA)
        end_line(printer);
}

void preprocess_to_text(Compilation *compilation, const MainFile *main_file, Text *text)
{
    Preprocessor *pp = preprocessor_start(compilation, main_file, PURPOSE_PRINT);
    Printer printer = {.pp = pp, .text = text};
    for (const Token *token = preprocessor_finish(pp).items; token->kind != TOKEN_END; token++)
        print_token(&printer, token);
    if (printer.previous)
        end_line(&printer);
}

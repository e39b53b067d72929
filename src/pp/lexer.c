/* The lexer. One loop writes tokens straight into the parser's array until it meets something that
 * the preprocessor must see. Inactive text and the bodies of unused macros are never tokenised:
 * they are searched for the few bytes that can start a comment, a literal or a directive. */
#include "pp/lexer.h"

#include "pp/scan.h"

/* Comments and quotes. Each function takes the first byte and returns the one after the last. */

/* The backslash that joins the line ending at `newline` to the next, or null. */
static const char *splice_before(const Lexer *lexer, const char *newline)
{
    while (newline > lexer->start && is_blank(newline[-1]))
        newline--;
    return newline > lexer->start && newline[-1] == '\\' ? newline - 1 : NULL;
}

static const char *past_line_comment(const Lexer *lexer, const char *next)
{
    for (;; next++) {
        next = scan_to(next, ANY_OF('\n'));
        if (*next ? !splice_before(lexer, next) : next >= lexer->end)
            return next;
    }
}

static const char *past_block_comment(const Lexer *lexer, const char *start)
{
    for (const char *next = start + 2;; next++) {
        next = scan_to(next, ANY_OF('/'));
        if (*next && next[-1] == '*' && next > start + 2)
            return next + 1;
        if (next >= lexer->end) {
            report_error(lexer->compilation, lexer_loc(lexer, start), "unterminated comment");
            return lexer->end;
        }
    }
}

static bool starts_comment(const char *text)
{
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static const char *past_comment(const Lexer *lexer, const char *start)
{
    return start[1] == '/' ? past_line_comment(lexer, start) : past_block_comment(lexer, start);
}

/* A quote that its line does not close reaches to the line's end. */
static const char *past_quote(const Lexer *lexer, const char *start, bool *is_closed)
{
    bool is_escaped = false;
    const char *next = start + 1;
    while (*next != '\n' && next < lexer->end && (*next != *start || is_escaped)) {
        size_t splice = splice_size(next);
        if (!splice)
            is_escaped = !is_escaped && *next == '\\';
        next += splice ? splice : 1;
    }
    *is_closed = *next == *start;
    return next + *is_closed;
}

/* Tokens. Each function fills in the kind and the text, and returns the byte after the token. */

static void check_length(const Lexer *lexer, const Token *token, size_t length)
{
    if (length > MAX_TOKEN_LENGTH)
        report_fatal(lexer->compilation, token->loc, "a token is longer than the limit of %d bytes",
                     MAX_TOKEN_LENGTH);
}

static const char *set_text(const Lexer *lexer, Token *token, TokenKind kind, const char *start,
                            const char *end)
{
    check_length(lexer, token, (size_t)(end - start));
    token->kind = (uint8_t)kind;
    token->length = (uint16_t)(end - start);
    token->text = start;
    return end;
}

static const char *lex_quote(const Lexer *lexer, Token *token, const char *start)
{
    bool is_closed = false;
    const char *end = past_quote(lexer, start, &is_closed);
    TokenKind kind = *start == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    set_text(lexer, token, is_closed ? kind : TOKEN_STRAY, start, end);
    if (memchr(start, '\n', token->length)) {
        char *joined = arena_alloc(lexer->compilation->arena, token->length);
        token->text = joined;
        token->length = 0;
        for (const char *next = start; next < end;) {
            size_t splice = splice_size(next);
            if (!splice)
                joined[token->length++] = *next;
            next += splice ? splice : 1;
        }
    }
    return end;
}

/* C's preprocessing number, except that a swizzle ends it (`1.xx`, `0.5.rgb`), that `1.#INF` is
 * one, and that a hexadecimal `e` takes no sign. */
static const char *lex_number(const Lexer *lexer, Token *token, const char *start)
{
    char exponent_letter = start[0] == '0' && (start[1] | 0x20) == 'x' ? 'p' : 'e';
    bool has_point = false;
    const char *next = start;
    for (;; next++) {
        if (is_name_part(*next))
            continue;
        if (*next == '.' && !has_point && next[1] != 'x' && next[1] != 'r')
            has_point = true;
        else if (*next == '#'
                     ? next[-1] != '.' || next[1] != 'I'
                     : (*next != '+' && *next != '-') || (next[-1] | 0x20) != exponent_letter)
            return set_text(lexer, token, TOKEN_NUMBER, start, next);
    }
}

/* The size of the rarer kinds of white space, or 0: control bytes that editors leave behind, and
 * the no-break, zero-width and ideographic spaces and byte-order mark that pasting does. */
static size_t odd_space_size(const char *text)
{
    static const char wide[][4] = {"\xC2\xA0", "\xE2\x80\x8B", "\xE3\x80\x80", "\xEF\xBB\xBF"};
    if (!*text || *text == '\x1A' || is_blank(*text))
        return 1;
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (!strncmp(text, wide[i], strlen(wide[i])))
            return strlen(wide[i]);
    return 0;
}

/* A name with a `$` or a wide character, or else a stray byte. */
static const char *lex_rare_name(const Lexer *lexer, Token *token, const char *start)
{
    const char *next = start;
    for (size_t size = 1; size; next += size)
        size = is_name_part(*next) ? 1 : odd_space_size(next) ? 0 : wide_character_size(next);
    if (next == start)
        return set_text(lexer, token, TOKEN_STRAY, start, start + 1);
    check_length(lexer, token, (size_t)(next - start));
    token->kind = TOKEN_NAME;
    token->name = names_intern(&lexer->compilation->names, start, (size_t)(next - start));
    return next;
}

static inline const char *lex_name(const Lexer *lexer, Token *token, const char *start)
{
    const char *end = scan_past_word(start);
    size_t length = (size_t)(end - start);
    if ((uint8_t)*end >= 0x80 || *end == '$' || length > MAX_TOKEN_LENGTH)
        return lex_rare_name(lexer, token, start);
    token->kind = TOKEN_NAME;
    token->name =
        names_intern_with_head(&lexer->compilation->names, name_head(start, length), start, length);
    return end;
}

/* What a byte starts. Values below these are the kinds of the punctuators that stand alone. */
enum { STARTS_OTHER = 0, STARTS_OPERATOR = TOKEN_KIND_COUNT, STARTS_NAME };

#define N STARTS_NAME
#define O STARTS_OPERATOR
/* clang-format off */
static const uint8_t starts[256] = {
    ['('] = TOKEN_LEFT_PAREN,   [')'] = TOKEN_RIGHT_PAREN,   [','] = TOKEN_COMMA,
    ['['] = TOKEN_LEFT_BRACKET, [']'] = TOKEN_RIGHT_BRACKET, [';'] = TOKEN_SEMICOLON,
    ['{'] = TOKEN_LEFT_BRACE,   ['}'] = TOKEN_RIGHT_BRACE,   ['?'] = TOKEN_QUESTION,
    ['~'] = TOKEN_TILDE,
    ['+'] = O, ['-'] = O, ['*'] = O, ['%'] = O, ['&'] = O, ['|'] = O, ['^'] = O, ['!'] = O,
    ['<'] = O, ['>'] = O, ['='] = O, [':'] = O,
    ['$'] = N, ['_'] = N,
    ['A'] = N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N,
    ['a'] = N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N,
};
/* clang-format on */
#undef N
#undef O

static inline const char *lex_operator(Token *token, const char *start)
{
    static const struct {
        uint8_t alone, with_equal, doubled, doubled_with_equal;
    } operators[128] = {
        ['+'] = {TOKEN_PLUS, TOKEN_PLUS_EQUAL, TOKEN_PLUS_PLUS, 0},
        ['-'] = {TOKEN_MINUS, TOKEN_MINUS_EQUAL, TOKEN_MINUS_MINUS, 0},
        ['*'] = {TOKEN_STAR, TOKEN_STAR_EQUAL, 0, 0},
        ['/'] = {TOKEN_SLASH, TOKEN_SLASH_EQUAL, 0, 0},
        ['%'] = {TOKEN_PERCENT, TOKEN_PERCENT_EQUAL, 0, 0},
        ['&'] = {TOKEN_AMP, TOKEN_AMP_EQUAL, TOKEN_AMP_AMP, 0},
        ['|'] = {TOKEN_PIPE, TOKEN_PIPE_EQUAL, TOKEN_PIPE_PIPE, 0},
        ['^'] = {TOKEN_CARET, TOKEN_CARET_EQUAL, 0, 0},
        ['!'] = {TOKEN_BANG, TOKEN_BANG_EQUAL, 0, 0},
        ['<'] = {TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_EQUAL},
        ['>'] = {TOKEN_GREATER, TOKEN_GREATER_EQUAL, TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_EQUAL},
        ['='] = {TOKEN_EQUAL, TOKEN_EQUAL_EQUAL, 0, 0},
        [':'] = {TOKEN_COLON, 0, TOKEN_COLON_COLON, 0},
        ['#'] = {TOKEN_HASH, 0, TOKEN_HASH_HASH, 0},
    };
    uint8_t first = (uint8_t)start[0];
    if (start[1] == '=' && operators[first].with_equal) {
        token->kind = operators[first].with_equal;
        return start + 2;
    }
    if (start[1] == start[0] && operators[first].doubled) {
        bool assigns = start[2] == '=' && operators[first].doubled_with_equal;
        token->kind = assigns ? operators[first].doubled_with_equal : operators[first].doubled;
        return start + 2 + assigns;
    }
    bool is_arrow = first == '-' && start[1] == '>';
    token->kind = is_arrow ? TOKEN_ARROW : operators[first].alone;
    return start + 1 + is_arrow;
}

/* Whatever `starts` leaves open, apart from white space and comments. */
static inline const char *lex_other(const Lexer *lexer, Token *token, const char *start)
{
    if (is_digit(start[*start == '.']))
        return lex_number(lexer, token, start);
    if (*start == '.') {
        bool is_ellipsis = start[1] == '.' && start[2] == '.';
        token->kind = is_ellipsis ? TOKEN_ELLIPSIS : TOKEN_DOT;
        return start + (is_ellipsis ? 3 : 1);
    }
    if (*start == '/' || *start == '#')
        return lex_operator(token, start);
    if (*start == '"' || *start == '\'')
        return lex_quote(lexer, token, start);
    return lex_rare_name(lexer, token, start);
}

/* Passes one stretch of white space, comment or splice, or returns `next` if it is none. */
static inline const char *past_gap(const Lexer *lexer, const char *next, unsigned *flags)
{
    const char *end = next;
    if (*next == '\n' || (*next == '\r' && next[1] == '\n')) {
        next += *next == '\r';
        if (lexer->in_directive)
            return next;
        *flags |= TOKEN_STARTS_LINE;
        end = scan_past_indent(next + 1);
    } else if (*next == ' ' || *next == '\t') {
        end = scan_past_indent(next);
    } else if (starts_comment(next)) {
        end = past_comment(lexer, next);
    } else if ((int8_t)*next > ' ' || next >= lexer->end) {
        return next + splice_size(next);
    } else {
        end += odd_space_size(next);
    }
    *flags |= end == next ? 0 : TOKEN_AFTER_SPACE;
    return end;
}

Token *lexer_fill(Lexer *lexer, Token *token, Token *last)
{
    const char *next = lexer->next;
    unsigned flags = lexer->flags;
    for (;;) {
        /* The commonest gap costs no branch. */
        unsigned is_space = *next == ' ';
        next += is_space;
        flags |= is_space * TOKEN_AFTER_SPACE;

        uint8_t start = starts[(uint8_t)*next];
        *token = (Token){.kind = start, .flags = (uint8_t)flags, .loc = lexer_loc(lexer, next)};
        if (start == STARTS_NAME) {
            next = lex_name(lexer, token, next);
            if (token->name->macro)
                break;
        } else if (start == STARTS_OPERATOR) {
            next = lex_operator(token, next);
        } else if (start != STARTS_OTHER) {
            next++;
        } else {
            const char *end = past_gap(lexer, next, &flags);
            if (end != next) {
                next = end;
                continue;
            }
            if (*next == '\n' || next >= lexer->end)
                break;
            next = lex_other(lexer, token, next);
            if (token->kind == TOKEN_HASH || (token->kind == TOKEN_NAME && token->name->macro))
                break;
        }
        if (token == last)
            break;
        token++;
        flags = 0;
    }
    lexer->next = next;
    lexer->flags = 0;
    return token;
}

/* Skipping. */

/* Passes the comment or quote at `next`, or else one byte. */
static const char *past_opaque(const Lexer *lexer, const char *next)
{
    bool is_closed = false;
    if (*next == '"' || *next == '\'')
        return past_quote(lexer, next, &is_closed);
    return starts_comment(next) ? past_comment(lexer, next) : next + 1;
}

bool lexer_skip_line(Lexer *lexer)
{
    bool has_hash = false;
    for (const char *next = lexer->next;; next = past_opaque(lexer, next)) {
        next = scan_to(next, ANY_OF('\n', '/', '"', '\'', '#'));
        has_hash |= *next == '#';
        if (*next == '\n' ? !splice_before(lexer, next) : next >= lexer->end) {
            lexer->next = next;
            return has_hash;
        }
    }
}

/* `blank_until` is the end of the last comment that was first on its line. */
static bool is_first_on_line(const Lexer *lexer, const char *position, const char *blank_until)
{
    for (;;) {
        while (position > lexer->start && is_blank(position[-1]))
            position--;
        if (position == blank_until || position == lexer->start)
            return true;
        if (position[-1] != '\n')
            return false;
        position = splice_before(lexer, position - 1);
        if (!position)
            return true;
    }
}

bool lexer_skip_to_directive(Lexer *lexer)
{
    const char *blank_until = NULL;
    for (const char *next = lexer->next;;) {
        const char *found = scan_to(next, ANY_OF('#', '/', '"', '\''));
        if (found >= lexer->end) {
            lexer->next = lexer->end;
            return false;
        }
        next = past_opaque(lexer, found);
        if (*found == '#' && is_first_on_line(lexer, found, blank_until)) {
            lexer->next = next;
            return true;
        }
        if (*found == '/' && found[1] == '*' && is_first_on_line(lexer, found, blank_until))
            blank_until = next;
    }
}

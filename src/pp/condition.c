/* The expressions of #if and #elif: C's operators on 64-bit integers, by precedence climbing. */
#include "pp/preprocessor.h"
#include "pp/scan.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Number;

typedef struct {
    Preprocessor *pp;
    Token token;
    uint32_t token_count; /* Of those passed. `defined NAME` is one. */
    const Name *last_tested;
    uint32_t unevaluated; /* Positive in an operand whose value is not needed. */
    bool has_failed;
} Evaluator;

enum { PRECEDENCE_COMMA = 1, PRECEDENCE_CONDITIONAL };

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMA] = PRECEDENCE_COMMA,
    [TOKEN_QUESTION] = PRECEDENCE_CONDITIONAL,
    [TOKEN_PIPE_PIPE] = 3,
    [TOKEN_AMP_AMP] = 4,
    [TOKEN_PIPE] = 5,
    [TOKEN_CARET] = 6,
    [TOKEN_AMP] = 7,
    [TOKEN_EQUAL_EQUAL] = 8,
    [TOKEN_BANG_EQUAL] = 8,
    [TOKEN_LESS] = 9,
    [TOKEN_GREATER] = 9,
    [TOKEN_LESS_EQUAL] = 9,
    [TOKEN_GREATER_EQUAL] = 9,
    [TOKEN_SHIFT_LEFT] = 10,
    [TOKEN_SHIFT_RIGHT] = 10,
    [TOKEN_PLUS] = 11,
    [TOKEN_MINUS] = 11,
    [TOKEN_STAR] = 12,
    [TOKEN_SLASH] = 12,
    [TOKEN_PERCENT] = 12,
};

static Number truth(bool value)
{
    return (Number){value, false};
}

static void advance(Evaluator *evaluator)
{
    evaluator->token_count++;
    if (!evaluator->has_failed)
        evaluator->token = expand_next(evaluator->pp);
}

/* Reports the first problem, and ends the expression. */
static Number fail(Evaluator *evaluator, SourceLoc loc, const char *problem)
{
    if (!evaluator->has_failed)
        report_error(evaluator->pp->compilation, loc, "%s in the condition", problem);
    evaluator->has_failed = true;
    evaluator->token.kind = TOKEN_END;
    return truth(false);
}

static void expect(Evaluator *evaluator, TokenKind kind, const char *problem)
{
    if (evaluator->token.kind != kind)
        fail(evaluator, evaluator->token.loc, problem);
}

static Number integer_value(Evaluator *evaluator)
{
    const Token *token = &evaluator->token;
    if (token->length == 1)
        return (Number){(uint64_t)(token->text[0] - '0'), false};
    Text *scratch = &evaluator->pp->scratch;
    scratch->bytes.count = 0;
    token_write(scratch, token);
    const char *digits = text_string(scratch);
    bool is_binary = digits[0] == '0' && (digits[1] | 0x20) == 'b' && is_digit(digits[2]);
    char *suffix = NULL;
    errno = 0;
    uint64_t value = is_binary ? strtoull(digits + 2, &suffix, 2) : strtoull(digits, &suffix, 0);
    if (errno == ERANGE)
        return fail(evaluator, token->loc, "an integer is too large");
    if (suffix[strspn(suffix, "uUlL")])
        return fail(evaluator, token->loc, "a number is not an integer");
    return (Number){value, strpbrk(suffix, "uU") || value > INT64_MAX};
}

static Number character_value(Evaluator *evaluator)
{
    static const char letters[] = "abfnrtv\\'\"?";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *text = token_spelling(evaluator->pp->arena, &evaluator->token) + 1;
    const char *end = text + 1;
    uint64_t value = (uint8_t)text[0];
    const char *letter = text[0] == '\\' && text[1] ? strchr(letters, text[1]) : NULL;
    if (letter) {
        value = (uint8_t)meanings[letter - letters];
        end++;
    } else if (text[0] == '\\') {
        char *digits_end = NULL;
        bool is_hexadecimal = text[1] == 'x';
        value = strtoull(text + 1 + is_hexadecimal, &digits_end, is_hexadecimal ? 16 : 8);
        end = digits_end;
    }
    if (strcmp(end, "'") != 0)
        return fail(evaluator, evaluator->token.loc, "a character literal is not one character");
    return (Number){value, false};
}

static Number defined_value(Evaluator *evaluator)
{
    Token name = expand_next_raw(evaluator->pp);
    bool has_parentheses = name.kind == TOKEN_LEFT_PAREN;
    if (has_parentheses)
        name = expand_next_raw(evaluator->pp);
    if (name.kind != TOKEN_NAME)
        return fail(evaluator, name.loc, "expected a macro's name after 'defined'");
    if (has_parentheses) {
        evaluator->token = expand_next_raw(evaluator->pp);
        expect(evaluator, TOKEN_RIGHT_PAREN, "expected ')'");
    }
    evaluator->last_tested = name.name;
    return truth(name.name->macro != NULL);
}

static Number name_value(Evaluator *evaluator)
{
    const Token *token = &evaluator->token;
    if (token_is_word(token, "defined"))
        return defined_value(evaluator);
    if (token->name->macro && token->name->macro->kind == MACRO_HAS_INCLUDE)
        return truth(include_exists(evaluator->pp));
    return truth(evaluator->pp->rules.true_is_one && token_is_word(token, "true"));
}

static Number parse_binary(Evaluator *evaluator, unsigned lowest);

static Number parse_primary(Evaluator *evaluator)
{
    switch (evaluator->token.kind) {
    case TOKEN_NUMBER:
        return integer_value(evaluator);
    case TOKEN_CHARACTER:
        return character_value(evaluator);
    case TOKEN_NAME:
        return name_value(evaluator);
    case TOKEN_LEFT_PAREN: {
        advance(evaluator);
        Number value = parse_binary(evaluator, PRECEDENCE_COMMA);
        expect(evaluator, TOKEN_RIGHT_PAREN, "expected ')'");
        return value;
    }
    default:
        return fail(evaluator, evaluator->token.loc, "expected a value");
    }
}

static Number parse_unary(Evaluator *evaluator)
{
    TokenKind kind = evaluator->token.kind;
    if (kind != TOKEN_BANG && kind != TOKEN_MINUS && kind != TOKEN_PLUS && kind != TOKEN_TILDE) {
        Number value = parse_primary(evaluator);
        advance(evaluator);
        return value;
    }
    nesting_enter(evaluator->pp->compilation, evaluator->token.loc);
    advance(evaluator);
    Number value = parse_unary(evaluator);
    nesting_leave(evaluator->pp->compilation);
    if (kind == TOKEN_BANG)
        return truth(!value.bits);
    if (kind != TOKEN_PLUS)
        value.bits = ~value.bits + (kind == TOKEN_MINUS);
    return value;
}

static bool is_negative(Number value)
{
    return !value.is_unsigned && value.bits > INT64_MAX;
}

static bool is_less(Number left, Number right)
{
    return left.is_unsigned || right.is_unsigned ? left.bits < right.bits
                                                 : (int64_t)left.bits < (int64_t)right.bits;
}

static Number shift(TokenKind kind, Number value, uint64_t count)
{
    uint64_t fill = kind == TOKEN_SHIFT_RIGHT && is_negative(value) ? UINT64_MAX : 0;
    if (count >= 64)
        value.bits = fill;
    else if (kind == TOKEN_SHIFT_LEFT)
        value.bits <<= count;
    else
        value.bits = ((value.bits ^ fill) >> count) ^ fill;
    return value;
}

static uint64_t quotient(Number left, Number right)
{
    if (!right.bits)
        return 0;
    if (left.is_unsigned || right.is_unsigned)
        return left.bits / right.bits;
    if (right.bits == UINT64_MAX) /* The least integer over -1 would trap. */
        return 0 - left.bits;
    return (uint64_t)((int64_t)left.bits / (int64_t)right.bits);
}

static uint64_t arithmetic(TokenKind kind, Number left, Number right)
{
    switch (kind) {
    case TOKEN_PIPE:
        return left.bits | right.bits;
    case TOKEN_CARET:
        return left.bits ^ right.bits;
    case TOKEN_AMP:
        return left.bits & right.bits;
    case TOKEN_PLUS:
        return left.bits + right.bits;
    case TOKEN_MINUS:
        return left.bits - right.bits;
    case TOKEN_STAR:
        return left.bits * right.bits;
    case TOKEN_SLASH:
        return quotient(left, right);
    default:
        return left.bits - quotient(left, right) * right.bits;
    }
}

static Number apply(TokenKind kind, Number left, Number right)
{
    switch (kind) {
    case TOKEN_COMMA:
        return right;
    case TOKEN_PIPE_PIPE:
        return truth(left.bits || right.bits);
    case TOKEN_AMP_AMP:
        return truth(left.bits && right.bits);
    case TOKEN_EQUAL_EQUAL:
    case TOKEN_BANG_EQUAL:
        return truth((left.bits == right.bits) == (kind == TOKEN_EQUAL_EQUAL));
    case TOKEN_LESS:
    case TOKEN_GREATER_EQUAL:
        return truth(is_less(left, right) == (kind == TOKEN_LESS));
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
        return truth(is_less(right, left) == (kind == TOKEN_GREATER));
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return shift(kind, left, right.bits);
    default:
        return (Number){arithmetic(kind, left, right), left.is_unsigned || right.is_unsigned};
    }
}

/* The operand after the current token. */
static Number parse_operand(Evaluator *evaluator, unsigned lowest, bool is_needed)
{
    advance(evaluator);
    evaluator->unevaluated += !is_needed;
    Number value = parse_binary(evaluator, lowest);
    evaluator->unevaluated -= !is_needed;
    return value;
}

static Number parse_choice(Evaluator *evaluator, bool condition)
{
    Number first = parse_operand(evaluator, PRECEDENCE_COMMA, condition);
    expect(evaluator, TOKEN_COLON, "expected ':'");
    Number second = parse_operand(evaluator, PRECEDENCE_CONDITIONAL, !condition);
    return (Number){condition ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

static Number parse_binary(Evaluator *evaluator, unsigned lowest)
{
    nesting_enter(evaluator->pp->compilation, evaluator->token.loc);
    Number left = parse_unary(evaluator);
    while (precedences[evaluator->token.kind] >= lowest) {
        TokenKind kind = evaluator->token.kind;
        SourceLoc loc = evaluator->token.loc;
        if (kind == TOKEN_QUESTION) {
            left = parse_choice(evaluator, left.bits != 0);
            continue;
        }
        bool is_settled = kind == (left.bits ? TOKEN_PIPE_PIPE : TOKEN_AMP_AMP);
        Number right = parse_operand(evaluator, precedences[kind] + 1U, !is_settled);
        if ((kind == TOKEN_SLASH || kind == TOKEN_PERCENT) && !right.bits &&
            !evaluator->unevaluated)
            fail(evaluator, loc, "division by zero");
        left = apply(kind, left, right);
    }
    nesting_leave(evaluator->pp->compilation);
    return left;
}

bool condition_evaluate(Preprocessor *pp, const Name **guard)
{
    uint32_t expanded_count = pp->expanded_count;
    Evaluator evaluator = {.pp = pp, .token = expand_next(pp)};
    bool is_negated = evaluator.token.kind == TOKEN_BANG;
    Number value = parse_binary(&evaluator, PRECEDENCE_COMMA);
    expect(&evaluator, TOKEN_END, "expected an operator");
    expand_abandon(pp);
    if (is_negated && evaluator.token_count == 2 && pp->expanded_count == expanded_count)
        *guard = evaluator.last_tested;
    return value.bits && !evaluator.has_failed;
}

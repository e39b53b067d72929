/* Reading other tokens, or the same ones on trial, and then going on as before. */
#include "parse/parser.h"

enum { MAX_REPLAYS = 2000000 };

void replay_count_step(Parser *parser)
{
    if (++parser->replay_count > MAX_REPLAYS)
        report_fatal(parser->compilation, parser->token->loc,
                     "templates and types need more steps than the limit of %d", MAX_REPLAYS);
}

static void suspend(Parser *parser, Replay *replay)
{
    *replay = (Replay){.token = parser->token,
                       .half_read = parser->half_read,
                       .failed_at = parser->failed_at,
                       .scope = parser->scope,
                       .body = parser->body,
                       .instance = parser->instance,
                       .block = parser->block,
                       .horizon = parser->horizon,
                       .open_records = parser->open_records,
                       .mute_depth = parser->compilation->mute_depth,
                       .muted_error_count = parser->compilation->muted_error_count,
                       .in_angles = parser->in_angles,
                       .is_unevaluated = parser->is_unevaluated};
    nesting_enter(parser->compilation, parser->token->loc);
    replay_count_step(parser);
    parser->half_read = NULL;
    parser->failed_at = NULL;
}

void replay_begin(Parser *parser, Replay *replay, const Token *start, Scope *scope)
{
    suspend(parser, replay);
    parser->token = start;
    parser->scope = scope;
    parser->body = NULL;
    parser->block = NULL;
    parser->open_records = 0;
    parser->is_unevaluated = false;
    parser->in_angles = false;
}

void replay_begin_trial(Parser *parser, Replay *replay)
{
    suspend(parser, replay);
    parser->compilation->mute_depth++;
}

bool replay_end(Parser *parser, const Replay *replay)
{
    Compilation *compilation = parser->compilation;
    bool is_clean = compilation->muted_error_count == replay->muted_error_count;
    parser->token = replay->token;
    parser->half_read = replay->half_read;
    parser->failed_at = replay->failed_at;
    parser->scope = replay->scope;
    parser->body = replay->body;
    parser->instance = replay->instance;
    parser->block = replay->block;
    parser->horizon = replay->horizon;
    parser->open_records = replay->open_records;
    parser->in_angles = replay->in_angles;
    parser->is_unevaluated = replay->is_unevaluated;
    compilation->mute_depth = replay->mute_depth;
    compilation->muted_error_count = replay->muted_error_count;
    nesting_leave(compilation);
    return is_clean;
}

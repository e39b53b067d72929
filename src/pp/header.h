/* A header that is preprocessed on its own, for any compilation that includes it before its first
 * token and in which it would come out the same. */
#ifndef HLSLC_PP_HEADER_H
#define HLSLC_PP_HEADER_H

#include "pp/preprocess.h"

typedef struct Header Header;

/* In each of these, `includer` has just entered the header: see `preprocessor_next_header`. */

/* Writes all that decides how the header is preprocessed and checked, apart from macros and files.
 * False if the includer cannot take a header that was made elsewhere. */
bool header_describe_context(Preprocessor *includer, Text *context);

/* Works in `compilation`, which is new. The tokens, about `token_count` of them, are never changed,
 * and go to `token_arena`. Null if the result cannot be used. */
Header *header_preprocess(Preprocessor *includer, Compilation *compilation, Arena *token_arena,
                          uint32_t token_count);
const Tokens *header_tokens(const Header *header);

/* Whether the macros that the header uses are the same, given that the context is. */
bool header_fits(const Header *header, Preprocessor *includer);

/* Leaves the includer as if it had read the header, but without the tokens. It takes over the
 * header's names, and changes them and all that hangs on them. */
void header_adopt(const Header *header, Preprocessor *includer);

#endif

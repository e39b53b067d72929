/* The one part of writing JSON that formatting does not cover. */
#ifndef HLSLC_BASE_JSON_H
#define HLSLC_BASE_JSON_H

#include "base/text.h"

/* Adds `string` in quotes, or `null`. A byte that is not part of valid UTF-8 becomes U+FFFD. */
void json_add_string(Text *text, const char *string);

#endif

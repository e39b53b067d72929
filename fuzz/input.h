/* What the fuzzers share. */
#ifndef HLSLC_FUZZ_INPUT_H
#define HLSLC_FUZZ_INPUT_H

#include "hlslc/hlslc.h"

#include <stdbool.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A zero-terminated copy, to be freed. */
char *input_text(const uint8_t *data, size_t size);
/* Ends the run with a finding unless the condition holds. */
void require(bool condition, const char *property, const char *detail);

/* Options that never touch the disk: the one file that can be included is a small "a.h". */
hlslc_options *sealed_options(hlslc_dialect dialect);
/* A failure must come with an error that is not an internal one. Returns whether it succeeded. */
bool check_verdict(const hlslc_result *result);

#endif

/* Finds what a misspelt name was meant to be. */
#ifndef HLSLC_BASE_SPELLING_H
#define HLSLC_BASE_SPELLING_H

#include <stdint.h>

/* Start with only `written` set, and offer it every candidate. */
typedef struct {
    const char *written;
    const char *best; /* Null until a candidate is close enough. */
    uint32_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

#endif

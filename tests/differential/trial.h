/* Trying one generated program. */
#ifndef HLSLC_TESTS_DIFFERENTIAL_TRIAL_H
#define HLSLC_TESTS_DIFFERENTIAL_TRIAL_H

#include "harness.h"
#include "program.h"

/* The program as HLSL, after a comment with its seed and options. */
void trial_write_source(const Program *program, const char *level, FILE *file);
/* The program has just been interpreted. If it fails it is printed, and first reduced if asked. */
bool trial_passes(Harness *harness, Program *program, bool reduces);

#endif

/* Compiling a shader with a program that takes DXC's command line, and running the result. */
#ifndef HLSLC_TESTS_DIFFERENTIAL_HARNESS_H
#define HLSLC_TESTS_DIFFERENTIAL_HARNESS_H

#include "gpu/compute.h"

#include <stdio.h>

enum { PATH_SIZE = 4096, REPORT_SIZE = 512 };

typedef enum { RAN, NOT_COMPILED, INVALID, REFUSED, WRONG } Outcome;

typedef struct {
    const char *compiler, *validator;
    Gpu gpu;
    char folder[PATH_SIZE / 2], source[PATH_SIZE], module[PATH_SIZE], log[PATH_SIZE];
    char report[REPORT_SIZE]; /* What went wrong last. */
} Harness;

/* Ends the program if there is no lavapipe. */
void harness_open(Harness *harness, const char *compiler, const char *validator);
void harness_close(Harness *harness);
/* The file of the next shader, which the caller writes and closes. */
FILE *harness_source(const Harness *harness);
/* `options` ends with a null. */
Outcome harness_run(Harness *harness, const char *const *options, const GpuInputs *inputs,
                    uint32_t groups);

#endif

/* Stands in for libFuzzer: gives each named file to the fuzzer once. */
#include "fuzz/input.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    static uint8_t bytes[1 << 20];
    require(argc > 1, "usage", "name the inputs to replay");
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        require(file, "cannot open", argv[i]);
        size_t size = fread(bytes, 1, sizeof bytes, file);
        require(feof(file) && !fclose(file), "cannot read all of", argv[i]);
        LLVMFuzzerTestOneInput(bytes, size);
    }
    printf("%d passed\n", argc - 1);
    return EXIT_SUCCESS;
}

# With HLSLC_FUZZ each target is a libFuzzer program. Otherwise it only replays the files that it is
# given, which keeps it compiling and its inputs passing.
option(HLSLC_FUZZ "Link the fuzzers with libFuzzer (see fuzz/run)" OFF)
find_library(SPIRV_TOOLS_LIBRARY NAMES SPIRV-Tools-shared SPIRV-Tools
             HINTS ${HLSLC_SPIRV_TOOLS_PREFIX} PATH_SUFFIXES lib REQUIRED)
find_path(SPIRV_TOOLS_HEADERS spirv-tools/libspirv.h
          HINTS ${HLSLC_SPIRV_TOOLS_PREFIX} PATH_SUFFIXES include REQUIRED)

function(add_fuzzer name)
    add_executable(fuzz_${name} ${name}.c input.c)
    target_compile_definitions(fuzz_${name} PRIVATE _GNU_SOURCE)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
    if(HLSLC_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
    endif()
    file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${inputs})
endfunction()

add_fuzzer(preprocessor hlslc::hlslc)
add_fuzzer(compiler hlslc::hlslc ${SPIRV_TOOLS_LIBRARY} stdc++ m)
target_include_directories(fuzz_compiler SYSTEM PRIVATE ${SPIRV_TOOLS_HEADERS})
add_fuzzer(precompiled hlslc::hlslc)
add_fuzzer(command_line hlslc_programs)
add_fuzzer(batch hlslc_programs)

add_executable(measure measure.c)
target_compile_definitions(measure PRIVATE _GNU_SOURCE)
if(links_statically)
    target_link_options(measure PRIVATE -static)
endif()

if(TARGET hlslc_shared AND NOT all_flags MATCHES -fsanitize)
    find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
    add_test(NAME bench COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                                --bin ${PROJECT_BINARY_DIR} --runs 1 --no-peers)
endif()

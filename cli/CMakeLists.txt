# The three programs. They see only the library's public interface.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")

function(add_programs_library target)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_compile_options(${target} PUBLIC ${ARGN})
    target_link_options(${target} PUBLIC ${ARGN})
    target_link_libraries(${target} PUBLIC hlslc::hlslc)
    if(NOT WIN32 AND NOT EMSCRIPTEN)
        find_package(Threads REQUIRED)
        target_link_libraries(${target} PUBLIC Threads::Threads)
    endif()
endfunction()

add_programs_library(hlslc_programs)
if(EMSCRIPTEN)
    return()
endif()

set(programs_library hlslc_programs)
if(musl_flags)
    set(programs_library hlslc_programs_musl)
    add_programs_library(hlslc_programs_musl ${musl_flags})
    target_compile_definitions(hlslc_programs_musl PRIVATE EARLY_HEAP_SIZE=1048576)
endif()

function(add_program target function export_name)
    add_executable(${target} main.c $<$<BOOL:${WIN32}>:windows.rc>)
    add_executable(hlslc::${export_name} ALIAS ${target})
    target_compile_definitions(${target} PRIVATE PROGRAM=${function})
    target_link_libraries(${target} PRIVATE ${programs_library})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                               EXPORT_NAME ${export_name})
    if(musl_flags)
        target_compile_definitions(${target} PRIVATE READS_CODE_AHEAD)
    endif()
    if(links_statically)
        target_link_options(${target} PRIVATE -static LINKER:--gc-sections)
    endif()
    # Linux caches a file in pieces as large as the writes that made it, and the linker's are small.
    # Written again in one go, a program that has just been built starts up to a tenth sooner.
    if(links_statically AND CMAKE_OBJCOPY AND CMAKE_SYSTEM_NAME STREQUAL Linux)
        set(program $<TARGET_FILE:${target}>)
        add_custom_command(TARGET ${target} POST_BUILD
                           COMMAND ${CMAKE_OBJCOPY} ${program} ${program}.new
                           COMMAND ${CMAKE_COMMAND} -E rename ${program}.new ${program} VERBATIM)
    endif()
endfunction()

add_program(hlslc run_hlslc compiler)
add_program(hlslc-glslang run_glslang glslang)
add_program(hlslc-glslc run_glslc glslc)

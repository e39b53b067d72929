cmake_minimum_required(VERSION 3.20)

file(STRINGS include/hlslc/hlslc.h version_lines REGEX "^#define HLSLC_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers . version)
project(hlslc VERSION ${version} LANGUAGES C DESCRIPTION "HLSL to Vulkan SPIR-V compiler")

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" is_top_level)
if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(HLSLC_WERROR "Treat the C compiler's warnings as errors" OFF)
option(HLSLC_BUILD_TESTS "Build the tests, the examples, the benchmark and the fuzzers" OFF)
option(HLSLC_BUILD_SHARED "Build the shared library too" ${is_top_level})
option(HLSLC_INSTALL "Add the rules to install and package" ${is_top_level})
option(HLSLC_LTO "With GCC, optimise a release build of the library as a whole" ON)
option(HLSLC_STATIC_PROGRAMS "Link the programs statically where that is possible" ON)
option(HLSLC_MUSL "Link a release build's static programs with musl if it is installed" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                        -Wmissing-prototypes -Wvla $<$<BOOL:${HLSLC_WERROR}>:-Werror>)
    # -O3's larger code costs more in page faults and cache misses than it saves.
    string(REPLACE -O3 -O2 CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
endif()

if(MINGW)
    add_compile_options(-Wno-float-conversion) # Its isnan and signbit always set it off.
endif()
if(WIN32)
    enable_language(RC)
endif()

include(GNUInstallDirs)
include(cmake/startup.cmake)
include(cmake/libraries.cmake)
include(cmake/hlslc-shaders.cmake)
add_subdirectory(cli)

if(EMSCRIPTEN)
    add_subdirectory(web)
elseif(HLSLC_INSTALL)
    add_subdirectory(packaging)
endif()

if(HLSLC_BUILD_TESTS)
    enable_testing()
    foreach(folder examples tests bench fuzz)
        if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
            add_subdirectory(${folder})
        endif()
    endforeach()
endif()

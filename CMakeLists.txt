cmake_minimum_required(VERSION 3.16)
project(hlslc VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

option(HLSLC_WERROR "Treat the C compiler's warnings as errors" OFF)
option(HLSLC_BUILD_TESTS "Build the tests, the benchmark and the fuzzers" OFF)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla $<$<BOOL:${HLSLC_WERROR}>:-Werror>)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(hlslc_library STATIC ${library_sources})
target_include_directories(hlslc_library PUBLIC include PRIVATE src)
target_link_libraries(hlslc_library PUBLIC m)

add_subdirectory(cli)

foreach(folder tests bench fuzz)
    if(HLSLC_BUILD_TESTS AND EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        enable_testing()
        add_subdirectory(${folder})
    endif()
endforeach()

cmake_minimum_required(VERSION 3.16)
project(hlslc VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(hlslc_library STATIC ${library_sources})
target_include_directories(hlslc_library PUBLIC include PRIVATE src)
target_compile_options(hlslc_library PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                       -Wstrict-prototypes -Wmissing-prototypes -Wvla)

# How to link the programs so that they start quickly. Starting a process takes as long as
# compiling a small shader, and most of that time is the C library's: loading and relocating it,
# and in glibc, asking the processor about its caches, which a virtual machine makes slow.
#
# Sets `links_statically`, and `musl_flags` if the programs are to use musl.
include(CheckCSourceCompiles)

function(hlslc_check_link result)
    set(CMAKE_REQUIRED_LINK_OPTIONS ${ARGN})
    check_c_source_compiles("int main(void) { return 0; }" ${result})
endfunction()

set(links_statically OFF)
set(musl_flags "")
get_directory_property(inherited_options COMPILE_OPTIONS)
set(all_flags "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS} ${inherited_options}")

if(HLSLC_STATIC_PROGRAMS AND (CMAKE_SYSTEM_NAME STREQUAL Linux OR MINGW)
   AND NOT all_flags MATCHES "-fsanitize|-coverage|-fprofile")
    hlslc_check_link(HLSLC_CAN_LINK_STATICALLY -static)
    set(links_statically ${HLSLC_CAN_LINK_STATICALLY})
endif()

if(HLSLC_MUSL AND links_statically AND CMAKE_BUILD_TYPE STREQUAL Release
   AND CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CROSSCOMPILING
   AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
    find_file(HLSLC_MUSL_SPECS musl-gcc.specs
              PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl /usr/lib/musl/lib
                    /usr/local/musl/lib)
    if(HLSLC_MUSL_SPECS)
        hlslc_check_link(HLSLC_CAN_LINK_MUSL -static -specs=${HLSLC_MUSL_SPECS})
    endif()
    if(HLSLC_CAN_LINK_MUSL)
        set(musl_flags -specs=${HLSLC_MUSL_SPECS})
    endif()
endif()

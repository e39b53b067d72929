# The library, compiled once and offered three ways:
#
#   hlslc::hlslc    static, with only the hlslc_* symbols
#   hlslc::shared   shared, likewise
#   hlslc_library   static, with every symbol, for the tests
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(hlslc_objects OBJECT ${library_sources})
target_include_directories(hlslc_objects PRIVATE include src)
if(NOT EMSCRIPTEN)
    set_target_properties(hlslc_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
set_target_properties(hlslc_objects PROPERTIES C_VISIBILITY_PRESET hidden)

if(NOT MSVC)
    # Constants must fold to the same bits on processors with and without fused multiply-add.
    set(code_flags -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)
    target_compile_options(hlslc_objects PRIVATE ${code_flags})
endif()
if(musl_flags)
    # The library calls only standard functions, whose binary interface musl shares with glibc.
    # glibc's fortified variants are not among them.
    target_compile_options(hlslc_objects PRIVATE -U_FORTIFY_SOURCE)
endif()

set(open_objects $<TARGET_OBJECTS:hlslc_objects>)
set(sealed_objects ${open_objects})

# A static library can hide its inner symbols only if it is one object. Joining the objects is
# also where GCC optimises across files, once for the libraries and all three programs.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND CMAKE_OBJCOPY AND NOT EMSCRIPTEN
   AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION
   AND NOT all_flags MATCHES "-flto|-m32")
    set(join ${CMAKE_LINKER} -r)
    if(HLSLC_LTO AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU
       AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10 AND NOT all_flags MATCHES -fsanitize)
        target_compile_options(hlslc_objects PRIVATE -flto -fno-semantic-interposition)
        separate_arguments(release_flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_RELEASE}")
        set(join ${CMAKE_C_COMPILER} ${release_flags} ${code_flags} -fPIC -r -nostdlib -flto=auto
                 -flinker-output=nolto-rel)
    endif()
    set(open_objects ${PROJECT_BINARY_DIR}/hlslc-open.o)
    set(sealed_objects ${PROJECT_BINARY_DIR}/hlslc.o)
    add_custom_command(
        OUTPUT ${open_objects} ${sealed_objects}
        COMMAND ${join} -o ${open_objects} $<TARGET_OBJECTS:hlslc_objects>
        COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=!hlslc_* --localize-symbol=!_*
                --localize-symbol=* ${open_objects} ${sealed_objects}
        DEPENDS hlslc_objects $<TARGET_OBJECTS:hlslc_objects>
        COMMENT "Joining the library's objects"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(hlslc_joined DEPENDS ${open_objects} ${sealed_objects})
endif()

function(hlslc_add_library target kind)
    add_library(${target} ${kind} ${ARGN})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(NOT WIN32)
        target_link_libraries(${target} PRIVATE m)
    endif()
    if(TARGET hlslc_joined)
        add_dependencies(${target} hlslc_joined)
    endif()
endfunction()

hlslc_add_library(hlslc_library STATIC EXCLUDE_FROM_ALL ${open_objects})

hlslc_add_library(hlslc_static STATIC ${sealed_objects})
set_target_properties(hlslc_static PROPERTIES OUTPUT_NAME hlslc EXPORT_NAME hlslc)
add_library(hlslc::hlslc ALIAS hlslc_static)

if(HLSLC_BUILD_SHARED AND NOT EMSCRIPTEN)
    if(WIN32)
        # A DLL's exports are listed, so that the objects can serve the static library too.
        file(READ include/hlslc/hlslc.h header)
        string(REGEX MATCHALL "\nHLSLC_API [^(]*" exports "${header}")
        list(TRANSFORM exports REPLACE ".*[ *\n]" "")
        list(JOIN exports "\n" exports)
        file(CONFIGURE OUTPUT hlslc.def CONTENT "EXPORTS\n${exports}\n")
        list(APPEND sealed_objects ${PROJECT_BINARY_DIR}/hlslc.def)
    endif()
    hlslc_add_library(hlslc_shared SHARED ${sealed_objects})
    set_target_properties(hlslc_shared PROPERTIES
        OUTPUT_NAME hlslc EXPORT_NAME shared VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR})
    if(TARGET hlslc_joined)
        target_link_options(hlslc_shared PRIVATE LINKER:--gc-sections)
    endif()
    add_library(hlslc::shared ALIAS hlslc_shared)
endif()

# hlslc_add_shaders(): compiles shaders as part of a target. See docs/build-integration.md.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# The profile that a name such as blur.ps.hlsl or blur.frag gives.
function(_hlslc_profile_of source model result)
    set(words vs vert hs tesc ds tese gs geom ps frag cs comp as task ms mesh lib lib)
    cmake_path(GET source FILENAME name)
    string(REGEX REPLACE "\\.hlsl$" "" name "${name}")
    string(REGEX REPLACE ".*[._]" "" word "${name}")
    string(TOLOWER "${word}" word)
    list(FIND words "${word}" index)
    if(index LESS 0)
        message(FATAL_ERROR "hlslc_add_shaders: the name '${source}' gives no stage; add PROFILE")
    endif()
    math(EXPR index "${index} / 2 * 2")
    list(GET words ${index} stage)
    set(${result} ${stage}_${model} PARENT_SCOPE)
endfunction()

# Adds the rule for one source, from the calling function's `arg_*`, and lists its outputs.
function(_hlslc_add_shader source result)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    string(REGEX REPLACE "\\.hlsl$" "" name "${name}")
    set(stem "${arg_OUTPUT_DIRECTORY}/${name}${arg_SUFFIX}")

    set(profile "${arg_PROFILE}")
    if(NOT profile)
        _hlslc_profile_of("${source}" "${arg_SHADER_MODEL}" profile)
    endif()
    set(outputs "${stem}.spv")
    set(arguments -T ${profile} -E ${arg_ENTRY} -Fo "${stem}.spv" -MF "${stem}.d")
    if(arg_HEADERS)
        string(MAKE_C_IDENTIFIER "${name}${arg_SUFFIX}_spv" variable)
        list(APPEND outputs "${stem}.h")
        list(APPEND arguments -Fh "${stem}.h" -Vn ${variable})
    endif()
    if(arg_REFLECT)
        list(APPEND outputs "${stem}.json")
        list(APPEND arguments --reflect "${stem}.json")
    endif()
    foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND arguments "-I${folder}")
    endforeach()
    list(TRANSFORM arg_DEFINES PREPEND -D)

    add_custom_command(
        OUTPUT ${outputs}
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${arg_OUTPUT_DIRECTORY}"
        COMMAND "${compiler}" ${arguments} ${arg_DEFINES} ${arg_OPTIONS} "${source}"
        DEPENDS "${source}" "${compiler}"
        DEPFILE "${stem}.d"
        COMMENT "Compiling shader ${name}${arg_SUFFIX}"
        VERBATIM)
    set(${result} ${outputs} PARENT_SCOPE)
endfunction()

function(hlslc_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "HEADERS;REFLECT"
                          "PROFILE;SHADER_MODEL;ENTRY;SUFFIX;OUTPUT_DIRECTORY"
                          "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "hlslc_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT arg_SOURCES)
        message(FATAL_ERROR "hlslc_add_shaders: no SOURCES")
    endif()
    if(NOT arg_ENTRY)
        set(arg_ENTRY main)
    endif()
    if(NOT arg_SHADER_MODEL)
        set(arg_SHADER_MODEL 6_5)
    endif()
    if(NOT arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY shaders)
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    set(compiler hlslc::compiler)
    if(HLSLC_EXECUTABLE)
        set(compiler "${HLSLC_EXECUTABLE}")
    endif()

    if(NOT TARGET ${target})
        add_custom_target(${target} ALL)
    endif()
    foreach(source IN LISTS arg_SOURCES)
        _hlslc_add_shader("${source}" outputs)
        target_sources(${target} PRIVATE ${outputs})
    endforeach()
    get_target_property(type ${target} TYPE)
    if(arg_HEADERS AND NOT type STREQUAL "UTILITY")
        target_include_directories(${target} PRIVATE "${arg_OUTPUT_DIRECTORY}")
    endif()
endfunction()

cmake_policy(POP)

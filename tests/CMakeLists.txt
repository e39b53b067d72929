find_package(Vulkan REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.c)
list(FILTER gpu_sources EXCLUDE REGEX "/run\\.c$")
add_library(gpu STATIC ${gpu_sources})
target_include_directories(gpu PUBLIC .)
target_link_libraries(gpu PUBLIC Vulkan::Vulkan)

add_executable(gpu_run gpu/run.c)
target_link_libraries(gpu_run PRIVATE gpu)

file(GLOB unit_support_sources CONFIGURE_DEPENDS unit/*.c)
list(FILTER unit_support_sources EXCLUDE REGEX "_test\\.c$")
add_library(unit STATIC ${unit_support_sources})
target_include_directories(unit PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(unit PUBLIC _XOPEN_SOURCE=700 TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(unit PUBLIC hlslc_library ${CMOCKA_LIBRARY} Threads::Threads)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE unit)
    add_test(NAME unit/${name} COMMAND ${name})
endforeach()

# A locale with a decimal comma, so that none need be installed.
add_test(NAME locale COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
set_tests_properties(locale PROPERTIES FIXTURES_SETUP locale)
set_tests_properties(unit/host_test PROPERTIES FIXTURES_REQUIRED locale
                                               ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})

file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} shaders/*)
foreach(area ${areas})
    add_test(NAME ${area}
             COMMAND Python3::Interpreter -B run_shaders.py --bin ${PROJECT_BINARY_DIR} ${area}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

add_subdirectory(cli)
add_subdirectory(differential)

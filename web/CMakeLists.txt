# The WebAssembly build, which `emcmake cmake` selects. index.js supplies the module's bytes, so
# one build serves browsers and Node.
set(functions malloc free web_compile hlslc_version hlslc_result_destroy hlslc_result_status
              hlslc_result_text hlslc_result_words hlslc_result_dependency)
list(TRANSFORM functions PREPEND _)
list(JOIN functions , functions)

add_executable(hlslc_web binding.c)
target_include_directories(hlslc_web PRIVATE ../cli)
target_link_libraries(hlslc_web PRIVATE hlslc_programs)
target_link_options(hlslc_web PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH
    -sTOTAL_STACK=1048576 -sEXPORTED_FUNCTIONS=${functions}
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set_target_properties(hlslc_web PROPERTIES OUTPUT_NAME hlslc
                                           LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)

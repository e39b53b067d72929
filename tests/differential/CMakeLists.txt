# Generated programs and the constant evaluator, each against what lavapipe computes.
find_program(SPIRV_VAL spirv-val REQUIRED)

add_library(differential_harness STATIC harness.c)
target_compile_definitions(differential_harness PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(differential_harness PUBLIC gpu m)

add_executable(differential arithmetic.c expression.c generate.c interpret.c layout.c main.c
                            print.c program.c reduce.c statement.c trial.c)
target_link_libraries(differential PRIVATE differential_harness)
add_test(NAME differential COMMAND differential -n 150 -v ${SPIRV_VAL} $<TARGET_FILE:hlslc>)

add_executable(evaluator evaluator.c ${PROJECT_SOURCE_DIR}/src/ast/scalar.c)
target_include_directories(evaluator PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(evaluator PRIVATE differential_harness)
add_test(NAME evaluator COMMAND evaluator $<TARGET_FILE:hlslc> ${SPIRV_VAL})

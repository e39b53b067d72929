find_package(Vulkan REQUIRED)
find_package(PNG REQUIRED)

add_executable(example_embed embed.c)
target_link_libraries(example_embed PRIVATE hlslc::hlslc)
add_test(NAME examples/embed COMMAND example_embed)

add_executable(example_render render.c canvas.c)
target_link_libraries(example_render PRIVATE hlslc::hlslc Vulkan::Vulkan PNG::PNG)

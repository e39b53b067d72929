# What find_package(hlslc) loads.
include("${CMAKE_CURRENT_LIST_DIR}/hlslc-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/hlslc-shaders.cmake")

# A project that uses hlslc: installed, or with HLSLC_REPOSITORY, built from its source.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C CXX)

if(HLSLC_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(hlslc GIT_REPOSITORY ${HLSLC_REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(hlslc)
else()
    find_package(hlslc 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE hlslc::hlslc)
hlslc_add_shaders(consumer HEADERS SOURCES shaders/tint.ps.hlsl INCLUDE_DIRECTORIES "shared headers")

hlslc_add_shaders(modules REFLECT SOURCES shaders/place.vs.hlsl)
hlslc_add_shaders(modules PROFILE ps_6_0 SUFFIX .dark DEFINES DARK=1 SOURCES shaders/tint.ps.hlsl
                  INCLUDE_DIRECTORIES "shared headers")

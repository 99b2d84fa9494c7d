cmake_minimum_required(VERSION 3.22)
project(fxgate VERSION 0.1.0 DESCRIPTION "Game effects under CI" LANGUAGES C CXX)

option(FXGATE_TESTS "Build the tests" ON)
option(FXGATE_BENCHMARKS "Build the benchmarks" OFF)
option(FXGATE_SHADERS "Check Cocos Creator shader files (needs glslang and yaml-cpp)" ON)
option(FXGATE_WERROR "Treat warnings in lib/ and tools/ as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Flags.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# A layer may link only layers named before it.
set(FXGATE_LAYERS base base/os model sim json hash runtime legacy image project replay render convert scene)
if(FXGATE_SHADERS)
  list(APPEND FXGATE_LAYERS shader)
endif()
list(APPEND FXGATE_LAYERS lint report pages)

foreach(layer IN LISTS FXGATE_LAYERS)
  fxgate_add_if_present(lib/${layer})
endforeach()
fxgate_add_if_present(tools)

if(FXGATE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

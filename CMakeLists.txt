cmake_minimum_required(VERSION 3.22)
project(fxgate VERSION 0.1.0 DESCRIPTION "Game effects under CI" LANGUAGES CXX)

include(CMakeDependentOption)
option(FXGATE_RUNTIME_ONLY "Build only the embeddable runtime, from header-only libraries" OFF)
cmake_dependent_option(FXGATE_TESTS "Build the tests" ON "NOT FXGATE_RUNTIME_ONLY" OFF)
option(FXGATE_BENCHMARKS "Build the benchmarks" OFF)
option(FXGATE_SHADERS "Check Cocos Creator shader files (needs glslang and yaml-cpp)" ON)
option(FXGATE_WERROR "Treat warnings in lib/ and tools/ as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Flags.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# A layer may link only layers named before it.
set(FXGATE_LAYERS base model sim json hash runtime)
if(NOT FXGATE_RUNTIME_ONLY)
  list(APPEND FXGATE_LAYERS base/os legacy image project replay render convert scene)
  if(FXGATE_SHADERS)
    list(APPEND FXGATE_LAYERS shader)
  endif()
  list(APPEND FXGATE_LAYERS lint report pages)
endif()

foreach(layer IN LISTS FXGATE_LAYERS)
  add_subdirectory(lib/${layer})
endforeach()
if(NOT FXGATE_RUNTIME_ONLY)
  add_subdirectory(tools)
endif()

if(FXGATE_TESTS)
  enable_language(C)
  enable_testing()
  add_subdirectory(examples/embedding)
  add_subdirectory(tests)
endif()

include(cmake/Install.cmake)

# A project of its own: copy this folder anywhere, and point CMAKE_PREFIX_PATH at an installed fxgate.
cmake_minimum_required(VERSION 3.22)
project(fxgate_embedding LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(fxgate REQUIRED)
else()
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
link_libraries(fxgate::runtime)

# Keeps the arithmetic in our own simulators the same on every CPU.
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)

add_executable(play play.c)
add_executable(turrets turrets.c)
add_executable(dump_simulator dump_simulator.cpp)

find_package(GTest QUIET)
if(GTest_FOUND)
  add_executable(simulators_test simulators_test.cpp)
  target_link_libraries(simulators_test GTest::gtest_main)
  target_compile_definitions(simulators_test PRIVATE BASELINES="${PROJECT_SOURCE_DIR}/baselines")
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(SDL QUIET IMPORTED_TARGET sdl2>=2.0.20 SDL2_image)
endif()
if(SDL_FOUND)
  add_executable(viewer viewer.cpp)
  target_link_libraries(viewer PkgConfig::SDL)
endif()

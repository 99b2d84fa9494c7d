# A game in C++11 that builds fxgate::plist as a part of itself, as docs/reference/runtime.md says.
cmake_minimum_required(VERSION 3.22)
project(game CXX)
set(CMAKE_CXX_STANDARD 11)

set(FXGATE_RUNTIME_ONLY ON)
set(FXGATE_PLIST ON)
add_subdirectory(../../.. fxgate EXCLUDE_FROM_ALL)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE fxgate::plist)

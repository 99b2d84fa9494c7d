cmake_minimum_required(VERSION 3.22)
project(game C)

find_package(fxgate REQUIRED COMPONENTS plist)
add_executable(game game.c)
target_link_libraries(game PRIVATE fxgate::plist)

find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
add_executable(fxgate ${sources})
set_target_properties(fxgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(fxgate PRIVATE .)
target_compile_definitions(fxgate PRIVATE FXGATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(fxgate PRIVATE CLI11::CLI11)
fxgate_link_layers(fxgate)
fxgate_strict(fxgate)

# CLI11 is slow to compile, so it stays alone in one file.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

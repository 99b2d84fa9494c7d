# All but main, so that tests can run the commands on files in memory.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(fx_tools STATIC ${sources})
target_include_directories(fx_tools PUBLIC .)
target_compile_definitions(fx_tools PRIVATE FXGATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(fx_tools PUBLIC fx_gate PRIVATE CLI11::CLI11)
fxgate_link_layers(fx_tools)
fxgate_strict(fx_tools)

foreach(name github-actions.yml github-baselines.yml gitlab-ci.yml gitlab-baselines.yml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ci/templates/${name})
  file(READ ${PROJECT_SOURCE_DIR}/ci/templates/${name} text)
  fxgate_embed(fx_tools ${name} "${text}")
endforeach()

# CLI11 is slow to compile, so it stays alone in one file.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(fxgate main.cpp)
set_target_properties(fxgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(fxgate PRIVATE fx_tools)
fxgate_strict(fxgate)
if(MINGW)
  target_link_options(fxgate PRIVATE -municode)
endif()

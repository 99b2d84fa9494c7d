# Each commands/NAME.cpp defines `Command NAMECommand()`; the list of them is generated.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
set(command_list "")
foreach(file IN LISTS commands)
  get_filename_component(name ${file} NAME_WE)
  string(REPLACE "_h" "H" name ${name})
  string(REPLACE "_f" "F" name ${name})
  string(REPLACE "_p" "P" name ${name})
  string(APPEND command_list "FXGATE_COMMAND(${name}Command)\n")
endforeach()
file(CONFIGURE OUTPUT command_list.inc CONTENT "${command_list}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
add_executable(fxgate ${sources})
set_target_properties(fxgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(fxgate PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(fxgate PRIVATE FXGATE_VERSION="${PROJECT_VERSION}")
fxgate_strict(fxgate)

find_package(CLI11 REQUIRED)
target_link_libraries(fxgate PRIVATE CLI11::CLI11 fx_os)
foreach(layer IN LISTS FXGATE_LAYERS)
  if(TARGET fx_${layer})
    target_link_libraries(fxgate PRIVATE fx_${layer})
  endif()
endforeach()

# CLI11 is slow to compile and its speed does not matter, so it stays alone in one unoptimised file.
set_source_files_properties(command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

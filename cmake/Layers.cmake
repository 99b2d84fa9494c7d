# Applies the project's warnings to a target of product code.
function(fxgate_strict target)
  target_compile_options(${target} PRIVATE ${FXGATE_WARNINGS})
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${FXGATE_WERROR})
endfunction()

# fxgate_layer(NAME [FLAT] [ONLY regex] [EXCEPT regex] [PUBLIC libs...] [PRIVATE libs...])
# Builds the .cpp files in and below the current folder as the static library fx_NAME. Every build repeats the search,
# so a folder with a node_modules below it is FLAT: only its own files count.
function(fxgate_layer name)
  cmake_parse_arguments(ARG "FLAT" "ONLY;EXCEPT" "PUBLIC;PRIVATE" ${ARGN})
  if(ARG_FLAT)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  endif()
  if(ARG_ONLY)
    list(FILTER sources INCLUDE REGEX ${ARG_ONLY})
  endif()
  if(ARG_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${ARG_EXCEPT})
  endif()
  add_library(fx_${name} STATIC ${sources})
  target_include_directories(fx_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
  target_link_libraries(fx_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  fxgate_strict(fx_${name})
  # Highway includes a kernel file once for each vector target, so it cannot share a unity file.
  list(FILTER sources INCLUDE REGEX "_kernels\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "${FXGATE_KERNEL_OPTIONS}")
endfunction()

# Sets `variable` to the libraries of one of FXGATE_LAYERS.
function(fxgate_library_of layer variable)
  get_directory_property(library DIRECTORY ${PROJECT_SOURCE_DIR}/lib/${layer} BUILDSYSTEM_TARGETS)
  set(${variable} ${library} PARENT_SCOPE)
endfunction()

# Links a target to every layer that is built.
function(fxgate_link_layers target)
  foreach(layer IN LISTS FXGATE_LAYERS)
    fxgate_library_of(${layer} library)
    target_link_libraries(${target} PRIVATE ${library})
  endforeach()
endfunction()

# fxgate_embed(TARGET NAME TEXT)
# Lets the target include NAME.inc, which holds TEXT as a list of bytes: MSVC limits the length of a string literal.
function(fxgate_embed target name text)
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "${bytes}")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

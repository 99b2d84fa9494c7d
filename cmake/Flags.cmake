set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
# GNU dialects allow excess precision and contraction by default.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Games link the runtime into shared libraries. A self-contained package has no runtime.
if(NOT FXGATE_SOURCES)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
# A linker silently merges inline functions of one name. A game may have its own fx::Emitter, and engines bring other
# versions of these two libraries, so in object files the three namespaces have names that are ours alone.
add_compile_definitions(fx=fxgate_internal rapidjson=fxgate_rapidjson fast_float=fxgate_fast_float)

if(MSVC)
  add_compile_options(/fp:precise /utf-8)
  set(FXGATE_WARNINGS /W4)
else()
  # A fused multiply-add rounds once where two operations round twice, which changes hashes.
  add_compile_options(-ffp-contract=off)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "i.86|x86|AMD64" AND NOT EMSCRIPTEN)
    # The x87 unit keeps 80 bits between operations.
    add_compile_options(-msse2 -mfpmath=sse)
  endif()
  # Option structs are filled with designated initialisers, which leave the other members at their defaults.
  set(FXGATE_WARNINGS -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
    # GCC takes the sources in a unity file for headers, where an anonymous namespace would be a fault.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside std::string and std::optional for correct code.
    list(APPEND FXGATE_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endif()

find_program(FXGATE_CCACHE ccache)
if(FXGATE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${FXGATE_CCACHE})
endif()

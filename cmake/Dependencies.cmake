# Libraries that several layers use. A library with one user is found in that layer's CMakeLists.txt.
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(hwy REQUIRED)

# Defines the target `name` for a header-only library whose packages ship no usable CMake file.
function(fxgate_find_headers name header)
  find_path(FXGATE_${name}_INCLUDE ${header} REQUIRED)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} SYSTEM INTERFACE ${FXGATE_${name}_INCLUDE})
endfunction()

fxgate_find_headers(fast_float_headers fast_float/fast_float.h)
fxgate_find_headers(rapidjson_headers rapidjson/reader.h)
fxgate_find_headers(xxhash_headers xxhash.h)

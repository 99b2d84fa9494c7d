# Libraries that several layers use. A library with one user is found in that layer's CMakeLists.txt.
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(hwy REQUIRED)
# The kernels assume at most 16 lanes of a size known when compiling. 32-bit NEON flushes denormals and only
# estimates quotients, so it never gives the same bits.
set(untrusted_targets "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  string(APPEND untrusted_targets "|HWY_NEON")
endif()
add_library(highway INTERFACE IMPORTED GLOBAL)
target_link_libraries(highway INTERFACE hwy::hwy)
target_compile_definitions(highway INTERFACE "HWY_DISABLED_TARGETS=(${untrusted_targets})")

# Defines the target `name` for a header-only library whose packages ship no usable CMake file.
function(fxgate_find_headers name header)
  find_path(FXGATE_${name}_INCLUDE ${header} REQUIRED)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} SYSTEM INTERFACE ${FXGATE_${name}_INCLUDE})
endfunction()

fxgate_find_headers(fast_float_headers fast_float/fast_float.h)
fxgate_find_headers(rapidjson_headers rapidjson/reader.h)
fxgate_find_headers(xxhash_headers xxhash.h)

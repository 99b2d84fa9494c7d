option(FXGATE_FUZZERS "Link the fuzz targets to libFuzzer too (the preset `address` does)" OFF)

file(GLOB sources CONFIGURE_DEPENDS *.cpp targets/*.cpp)
list(FILTER sources EXCLUDE REGEX "_main\\.cpp$")
if(NOT FXGATE_SHADERS)
  list(FILTER sources EXCLUDE REGEX "/shader\\.cpp$")
endif()
add_library(fx_fuzz STATIC ${sources})
target_link_libraries(fx_fuzz PUBLIC fx_test_support)
fxgate_link_layers(fx_fuzz)

add_executable(fuzz_replay replay_main.cpp)
target_link_libraries(fuzz_replay PRIVATE fx_fuzz)
add_test(NAME fuzz COMMAND fuzz_replay)

if(FXGATE_FUZZERS)
  add_executable(fuzz libfuzzer_main.cpp)
  target_link_libraries(fuzz PRIVATE fx_fuzz -fsanitize=fuzzer)
endif()

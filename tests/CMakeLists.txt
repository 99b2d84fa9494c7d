find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_subdirectory(support)

# Each folder named after a layer is one test program.
foreach(layer IN LISTS FXGATE_LAYERS)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  string(REPLACE / _ name ${layer})
  fxgate_library_of(${layer} library)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${library} fx_test_support GTest::gtest_main rapidcheck)
  add_test(NAME ${layer} COMMAND test_${name} --gtest_brief=1)
  # Property tests are seeded.
  set_tests_properties(${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  # A folder adds libraries or definitions of its own in test.cmake.
  include(${layer}/test.cmake OPTIONAL)
endforeach()

# The real commands, on files in memory.
file(GLOB sources CONFIGURE_DEPENDS tools/in_memory/*.cpp)
add_executable(test_tools ${sources})
target_link_libraries(test_tools PRIVATE fx_tools fx_test_support GTest::gtest_main)
fxgate_link_layers(test_tools)
add_test(NAME tools/in_memory COMMAND test_tools --gtest_brief=1)

add_subdirectory(determinism)
add_subdirectory(fuzz)
add_subdirectory(planted)
add_subdirectory(tools)
if(FXGATE_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()

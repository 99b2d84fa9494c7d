# fxgate_planted is fxgate with faults planted in its simulator, which the variable FXGATE_PLANTED switches on.
# The simulator's plain files are compiled again, two of them edited, and so win over those in the library.
file(GLOB_RECURSE simulator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/sim/*.cpp)
list(FILTER simulator EXCLUDE REGEX "(_kernels|/streams|/curve_table)\\.cpp$")

function(plant_fault name pattern replacement)
  set(original ${PROJECT_SOURCE_DIR}/lib/sim/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} code)
  if(NOT code MATCHES "${pattern}")
    message(FATAL_ERROR "No fault can be planted: lib/sim/${name} no longer holds ${pattern}")
  endif()
  string(REGEX REPLACE "${pattern}" "${replacement}" code "${code}")
  file(CONFIGURE OUTPUT planted/${name} CONTENT "#include \"planted.h\"\n${code}" @ONLY)
  set(simulator ${simulator} ${CMAKE_CURRENT_BINARY_DIR}/planted/${name} PARENT_SCOPE)
endfunction()

plant_fault(streams.cpp "emitterIndex\\) {"
  "emitterIndex) { if (isPlanted(\"rng\")) { generator = Generator::Xorshift32; seed = mix(seed + 1); }")
plant_fault(curve_table.cpp "cell\\(kInverseSpan\\) = ([^;]*);"
  "cell(kInverseSpan) = (\\1) * (isPlanted(\"curves\") ? 0.995F : 1);")


add_executable(fxgate_planted $<TARGET_OBJECTS:fxgate> ${simulator})
set_target_properties(fxgate_planted PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(fxgate_planted PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fxgate_planted PRIVATE $<TARGET_PROPERTY:fxgate,LINK_LIBRARIES> highway)

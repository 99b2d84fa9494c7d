fxgate_layer(sim PUBLIC fx_effect PRIVATE highway)

# GCC would put each chain of dependent multiplications in one piece, and the hash take a fifth longer. clang-tidy
# does not know these options, so its preset turns them off.
option(FXGATE_SCHEDULE_HASH "Let GCC interleave the hash's chains" ON)
if(FXGATE_SCHEDULE_HASH AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set_property(SOURCE hash/lane_kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-ter -fschedule-insns -fsched-pressure)
endif()

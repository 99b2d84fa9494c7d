# Holds the effect's schemas and the manual's generated tables to the code, and rewrites them with --write.
add_executable(effect_reference effect/reference/main.cpp effect/reference/manual.cpp effect/reference/schema.cpp
  effect/reference/tables.cpp)
target_link_libraries(effect_reference PRIVATE fx_effect fx_readers)
target_compile_definitions(effect_reference PRIVATE FXGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(effect_reference PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
add_test(NAME effect/reference COMMAND effect_reference)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fx_test_support STATIC ${sources})
target_include_directories(fx_test_support PUBLIC ..)
target_link_libraries(fx_test_support PUBLIC fx_os GTest::gtest)
target_compile_definitions(fx_test_support PRIVATE FXGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Test code compiles several times faster unoptimised, and the work is done in the libraries.
target_compile_options(fx_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

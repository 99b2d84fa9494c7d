# The folder runtime/ of the npm package. The tool there needs threads and this must have none, so it is a build of
# its own, which takes the runtime as a game would. ci/package.sh configures it through emcmake.
cmake_minimum_required(VERSION 3.22)
project(fxgate_javascript LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(sources ${root}/build-sources)

foreach(library fast_float RapidJSON utfcpp xxHash)
  list(APPEND CMAKE_INCLUDE_PATH ${sources}/${library}/usr/include)
endforeach()
list(APPEND CMAKE_INCLUDE_PATH ${sources}/fmt/include ${sources}/highway)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE NEVER)

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-msimd128 -fwasm-exceptions)
# The first is explained in packaging/Libraries.cmake. The second keeps the C++ library's locales out.
add_compile_definitions(NDEBUG FMT_CONSTEVAL= FMT_STATIC_THOUSANDS_SEPARATOR=',')

set(FXGATE_RUNTIME_ONLY ON)
add_subdirectory(${root} fxgate EXCLUDE_FROM_ALL)
# The less of a layer runs in every frame, the more it is compiled for size.
set(layers base effect sim scene runtime)
set(levels -Oz -Oz -O2 -Os -Os)
foreach(layer level IN ZIP_LISTS layers levels)
  target_compile_options(fx_${layer} PRIVATE ${level})
  set_target_properties(fx_${layer} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()

# TypeScript goes into the build folder, so the checkout may be read-only.
find_program(FXGATE_NODE node REQUIRED)
find_program(FXGATE_NPM npm REQUIRED)
configure_file(package.json package.json COPYONLY)
configure_file(package-lock.json package-lock.json COPYONLY)
add_custom_command(OUTPUT node_modules/.package-lock.json
  COMMAND ${FXGATE_NPM} ci --prefer-offline --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error
  DEPENDS ${PROJECT_BINARY_DIR}/package-lock.json
  COMMENT "Installing TypeScript" VERBATIM)
file(GLOB scripts CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT abi_check.cpp exports.txt
  COMMAND ${FXGATE_NODE} ${PROJECT_SOURCE_DIR}/compile.js
  DEPENDS compile.js tsconfig.json ${scripts} ${PROJECT_BINARY_DIR}/node_modules/.package-lock.json
  COMMENT "Compiling the wrapper" VERBATIM)

# A bare module, without Emscripten's script: src/heap.ts is all the host that it needs. With the stack first, an
# overflow traps. On -O1, see packaging/Packages.cmake.
add_executable(linked bridge.cpp ${PROJECT_BINARY_DIR}/abi_check.cpp)
fxgate_strict(linked)
target_compile_features(linked PRIVATE cxx_std_20)
target_compile_options(linked PRIVATE -Oz)
target_link_libraries(linked PRIVATE fxgate::runtime)
target_link_options(linked PRIVATE -O1 -g0 -Wl,--strip-all -fwasm-exceptions --no-entry -sSTANDALONE_WASM
  -sASSERTIONS=0 -sFILESYSTEM=0 -sSTACK_SIZE=1MB -Wl,--stack-first -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=2GB -sEXPORTED_FUNCTIONS=@${PROJECT_BINARY_DIR}/exports.txt)
set_target_properties(linked PROPERTIES SUFFIX .wasm UNITY_BUILD OFF LINK_DEPENDS ${PROJECT_BINARY_DIR}/exports.txt)

include(${root}/packaging/Notices.cmake)
fxgate_write_notices(${PROJECT_BINARY_DIR}/NOTICES.txt SOURCES ${sources}
  ONLY fast_float fmt highway RapidJSON utfcpp xxHash TOOLCHAIN ${FXGATE_EMSCRIPTEN_NOTICES})

install(DIRECTORY ${PROJECT_BINARY_DIR}/wrapper/ DESTINATION runtime)
install(FILES $<TARGET_FILE:linked> DESTINATION runtime RENAME fxgate.wasm)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION runtime)

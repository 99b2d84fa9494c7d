# Links and packs one of the three self-contained packages, with the notices of all that it links.
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_VERBATIM_VARIABLES ON)
# As much as a thread gets on Linux, for which the limits on nesting were chosen.
set(stack 8388608)
set(debian /usr/share/doc)

if(EMSCRIPTEN)
  # Emscripten 4.0.9 cannot run the Binaryen that conda-forge pairs it with, which it would from -O2 on. The code is
  # optimised when it is compiled.
  target_link_options(fxgate PRIVATE -O1 -g0 -Wl,--strip-all -lembind -Wno-pthreads-mem-growth -sASSERTIONS=0
    -sENVIRONMENT=node -sMODULARIZE -sFILESYSTEM=0 -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sMALLOC=mimalloc
    -sSTACK_SIZE=${stack} -sINITIAL_MEMORY=128MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    -sEXPORTED_RUNTIME_METHODS=UTF8ToString --pre-js=${PROJECT_SOURCE_DIR}/lib/os/node/prologue.js)
  set_target_properties(fxgate PROPERTIES OUTPUT_NAME tool LINK_DEPENDS ${PROJECT_SOURCE_DIR}/lib/os/node/prologue.js)
  configure_file(packaging/npm/package.json.in package.json @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package.json DESTINATION .)
  install(PROGRAMS packaging/npm/fxgate.js DESTINATION bin)
  install(FILES ${PROJECT_BINARY_DIR}/tool.js ${PROJECT_BINARY_DIR}/tool.wasm lib/os/node/host.js lib/os/node/http.js
    lib/os/node/threads.js DESTINATION bin)
  set(toolchain ${FXGATE_EMSCRIPTEN_NOTICES} mimalloc=${EMSCRIPTEN_ROOT_PATH}/system/lib/mimalloc/LICENSE)
elseif(WIN32)
  target_link_options(fxgate PRIVATE -static -s -Wl,--stack,${stack},--no-insert-timestamp)
  install(TARGETS fxgate DESTINATION .)
  set(toolchain "mingw-w64 and winpthreads=${debian}/mingw-w64-common/copyright"
    "libgcc and libstdc++=${debian}/gcc-mingw-w64-base/copyright" "GNU GPL 3=/usr/share/common-licenses/GPL-3")
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME fxgate-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
else()
  target_link_options(fxgate PRIVATE -static -s)
  install(TARGETS fxgate DESTINATION bin)
  set(toolchain glibc=${debian}/libc6/copyright "GNU LGPL 2.1=/usr/share/common-licenses/LGPL-2.1"
    "libgcc and libstdc++=${debian}/gcc-12-base/copyright" "GNU GPL 3=/usr/share/common-licenses/GPL-3")
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME fxgate-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}-static)
endif()

fxgate_write_notices(${PROJECT_BINARY_DIR}/linked-notices.txt SOURCES ${FXGATE_SOURCES} TOOLCHAIN ${toolchain})
# The page's libraries are known only once it is bundled.
add_custom_target(fxgate_notices ALL
  COMMAND ${CMAKE_COMMAND} -E cat linked-notices.txt lib/editor/NOTICES.txt > NOTICES.txt VERBATIM)
add_dependencies(fxgate_notices fx_editor)

# Laid out as in the checkout, so that the links between them hold.
install(FILES README.md README.zh-CN.md ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION .)
install(DIRECTORY docs examples schemas DESTINATION . PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)
install(DIRECTORY ci/templates DESTINATION ci)

# npm packs its own.
if(CPACK_GENERATOR)
  include(CPack)
endif()

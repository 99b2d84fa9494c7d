# Installs the tool with its data and manual (component `tool`) and the embeddable runtime (component `runtime`).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Installs what `fxgate ARGN` prints, as the file `name` in `folder`.
function(fxgate_install_printed folder name)
  set(file ${PROJECT_BINARY_DIR}/help/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/help)
  add_custom_command(OUTPUT ${file} COMMAND fxgate ${ARGN} > ${file} DEPENDS fxgate VERBATIM)
  target_sources(fxgate_help PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder} COMPONENT tool)
endfunction()

if(TARGET fxgate)
  install(TARGETS fxgate COMPONENT tool)
  install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/fxgate COMPONENT tool)
  # Laid out as in the checkout, so that the links between them hold.
  install(FILES README.md README.zh-CN.md ${PROJECT_BINARY_DIR}/lib/editor/NOTICES.txt TYPE DOC COMPONENT tool)
  install(DIRECTORY docs examples TYPE DOC COMPONENT tool PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)
  install(DIRECTORY ci/templates DESTINATION ${CMAKE_INSTALL_DOCDIR}/ci COMPONENT tool)

  if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_custom_target(fxgate_help ALL)
    fxgate_install_printed(${CMAKE_INSTALL_MANDIR}/man1 fxgate.1 manual)
    fxgate_install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions fxgate completion bash)
    fxgate_install_printed(${CMAKE_INSTALL_DATADIR}/zsh/site-functions _fxgate completion zsh)
    fxgate_install_printed(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d fxgate.fish completion fish)
  endif()
endif()

# One archive of the very objects that the tool links, so that a game cannot get other arithmetic.
add_library(fxgate_runtime STATIC)
foreach(layer base effect sim scene runtime)
  target_sources(fxgate_runtime PRIVATE $<TARGET_OBJECTS:fx_${layer}>)
endforeach()
add_library(fxgate::runtime ALIAS fxgate_runtime)
set_target_properties(fxgate_runtime PROPERTIES
  OUTPUT_NAME fxgate
  EXPORT_NAME runtime
  LINKER_LANGUAGE CXX
  UNITY_BUILD OFF)
target_include_directories(fxgate_runtime INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(fxgate_runtime INTERFACE cxx_std_17)

set(pc_requires "")
if(NOT FXGATE_RUNTIME_ONLY)
  target_link_libraries(fxgate_runtime PRIVATE fmt::fmt hwy::hwy)
  set(pc_requires "fmt libhwy")
endif()

# A C program's linker does not add the C++ library by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
list(REMOVE_DUPLICATES cxx_libraries)
set(pc_libraries "")
foreach(library IN LISTS cxx_libraries)
  target_link_libraries(fxgate_runtime INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
  string(APPEND pc_libraries " -l${library}")
endforeach()

# The package finds its files relative to itself, so an installed folder can be moved.
file(RELATIVE_PATH pc_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/fxgate.pc.in fxgate.pc @ONLY)
configure_file(cmake/fxgate-config.cmake.in fxgate-config.cmake @ONLY)
write_basic_package_version_file(fxgate-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fxgate)
install(TARGETS fxgate_runtime EXPORT fxgate-targets COMPONENT runtime)
install(EXPORT fxgate-targets NAMESPACE fxgate:: DESTINATION ${package_folder} COMPONENT runtime)
install(DIRECTORY include/fxgate TYPE INCLUDE COMPONENT runtime)
install(FILES ${PROJECT_BINARY_DIR}/fxgate-config.cmake ${PROJECT_BINARY_DIR}/fxgate-config-version.cmake
  DESTINATION ${package_folder} COMPONENT runtime)
install(FILES ${PROJECT_BINARY_DIR}/fxgate.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)

# A second archive, so that a game without plists needs neither it nor its libraries.
if(FXGATE_PLIST)
  add_library(fxgate_plist STATIC $<TARGET_OBJECTS:fx_readers> $<TARGET_OBJECTS:fx_plist>)
  add_library(fxgate::plist ALIAS fxgate_plist)
  set_target_properties(fxgate_plist PROPERTIES
    OUTPUT_NAME fxgate-plist
    EXPORT_NAME plist
    LINKER_LANGUAGE CXX
    UNITY_BUILD OFF)
  # Private, so that the runtime's C++17 is not forced on a Cocos2d-x game, which is C++11.
  target_link_libraries(fxgate_plist PRIVATE fxgate_runtime ZLIB::ZLIB)
  target_include_directories(fxgate_plist INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set(pc_requires "fxgate zlib")
  if(NOT FXGATE_HOLDS_PUGIXML)
    target_link_libraries(fxgate_plist PRIVATE pugixml::pugixml)
    string(APPEND pc_requires " pugixml")
  endif()
  configure_file(cmake/fxgate-plist.pc.in fxgate-plist.pc @ONLY)
  install(TARGETS fxgate_plist EXPORT fxgate-plist-targets COMPONENT runtime)
  install(EXPORT fxgate-plist-targets NAMESPACE fxgate:: DESTINATION ${package_folder} COMPONENT runtime)
  install(FILES ${PROJECT_BINARY_DIR}/fxgate-plist.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)
endif()

fxgate_layer(editor FLAT PUBLIC fx_report)

# The page's libraries go into the build folder, so the checkout may be read-only.
find_program(FXGATE_NODE node REQUIRED)
find_program(FXGATE_NPM npm REQUIRED)
configure_file(web/package.json package.json COPYONLY)
configure_file(web/package-lock.json package-lock.json COPYONLY)
add_custom_command(OUTPUT node_modules/.package-lock.json
  COMMAND ${FXGATE_NPM} ci --prefer-offline --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/package-lock.json
  COMMENT "Installing the libraries of the editor's page" VERBATIM)

add_custom_command(OUTPUT page.cpp NOTICES.txt
  COMMAND ${FXGATE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js
  DEPENDS bundle.js web/tsconfig.json ${CMAKE_CURRENT_BINARY_DIR}/node_modules/.package-lock.json
  DEPFILE page.d
  COMMENT "Bundling the editor's page" VERBATIM)
target_sources(fx_editor PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

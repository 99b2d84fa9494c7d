# A Cocos2d-x game compiles the node as C++11.
add_library(node_as_cxx11 OBJECT ${PROJECT_SOURCE_DIR}/tests/external/node/game.cpp)
set_target_properties(node_as_cxx11 PROPERTIES CXX_STANDARD 11)
target_include_directories(node_as_cxx11 PRIVATE ${PROJECT_SOURCE_DIR}/include)
fxgate_strict(node_as_cxx11)
add_dependencies(test_plist node_as_cxx11)
target_link_libraries(test_plist PRIVATE fx_render ZLIB::ZLIB)

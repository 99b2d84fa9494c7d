# Finds the tool's libraries on this system. packaging/Libraries.cmake builds the same targets from source.
foreach(package CLI11 fmt hwy Iconv JPEG PNG pugixml TIFF tomlplusplus ZLIB)
  find_package(${package} REQUIRED)
endforeach()

# Debian 12 and Ubuntu 22.04 ship no CMake files for these two.
function(fxgate_find_library name header)
  fxgate_find_headers(${name}_library ${header})
  find_library(FXGATE_${name}_LIBRARY NAMES ${name} lib${name} REQUIRED)
  target_link_libraries(${name}_library INTERFACE ${FXGATE_${name}_LIBRARY})
endfunction()
fxgate_find_library(deflate libdeflate.h)
fxgate_find_library(webp webp/decode.h)
# Debian's CMake file for it fails unless its server program is installed too.
fxgate_find_library(civetweb civetweb.h)

if(NOT FXGATE_SHADERS)
  return()
endif()

# Debian's CMake file for glslang fails unless its command-line tools are installed too.
fxgate_find_headers(glslang_library glslang/Public/ResourceLimits.h)
find_library(FXGATE_glslang_LIBRARY glslang REQUIRED)
get_filename_component(glslang_folder ${FXGATE_glslang_LIBRARY} DIRECTORY)
# Later versions have merged these into the first. One found in another folder would be of another version.
foreach(part glslang glslang-default-resource-limits MachineIndependent GenericCodeGen OGLCompiler OSDependent)
  find_library(FXGATE_${part}_LIBRARY ${part} PATHS ${glslang_folder} NO_DEFAULT_PATH)
  if(FXGATE_${part}_LIBRARY)
    target_link_libraries(glslang_library INTERFACE ${FXGATE_${part}_LIBRARY})
  endif()
endforeach()

find_package(yaml-cpp REQUIRED)
add_library(yaml_library INTERFACE IMPORTED GLOBAL)
# As a shared library it would be loaded at the start of every command.
find_library(FXGATE_YAML_ARCHIVE libyaml-cpp.a PATHS ${yaml-cpp_DIR}/../.. NO_DEFAULT_PATH)
if(FXGATE_YAML_ARCHIVE)
  target_link_libraries(yaml_library INTERFACE ${FXGATE_YAML_ARCHIVE})
elseif(TARGET yaml-cpp::yaml-cpp)
  target_link_libraries(yaml_library INTERFACE yaml-cpp::yaml-cpp)
else()
  target_link_libraries(yaml_library INTERFACE yaml-cpp)
endif()

# Only their headers: the library is loaded when a shader is drawn.
fxgate_find_headers(gl_headers EGL/egl.h)
fxgate_find_headers(gles_headers GLES3/gl3.h)
target_link_libraries(gl_headers INTERFACE gles_headers)

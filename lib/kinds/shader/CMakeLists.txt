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
# As a shared library it would be loaded at the start of every command.
find_library(FXGATE_YAML_ARCHIVE libyaml-cpp.a PATHS ${yaml-cpp_DIR}/../.. NO_DEFAULT_PATH)
if(FXGATE_YAML_ARCHIVE)
  set(yaml ${FXGATE_YAML_ARCHIVE})
elseif(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
else()
  set(yaml yaml-cpp)
endif()

# Only their headers: the library is loaded when a shader is drawn.
fxgate_find_headers(egl_headers EGL/egl.h)
fxgate_find_headers(gles_headers GLES3/gl3.h)

fxgate_layer(shader
  PUBLIC fx_gate
  PRIVATE  egl_headers gles_headers glslang_library ${yaml} Threads::Threads)
target_compile_definitions(fx_shader INTERFACE FXGATE_SHADERS)

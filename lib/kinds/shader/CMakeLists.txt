fxgate_layer(shader PUBLIC fx_gate PRIVATE gl_headers glslang_library yaml_library Threads::Threads)
target_compile_definitions(fx_shader INTERFACE FXGATE_SHADERS)

fxgate_layer(runtime PUBLIC fx_scene PRIVATE highway)
target_include_directories(fx_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

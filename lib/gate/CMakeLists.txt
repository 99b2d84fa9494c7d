fxgate_layer(gate PUBLIC fx_textures fx_usage fx_render)

# The stock textures, in the form that presets.cpp reads.
file(GLOB images CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/effects/textures/*.png)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${images})
set(lines "")
foreach(image IN LISTS images)
  file(READ ${image} bytes HEX)
  cmake_path(GET image FILENAME name)
  list(APPEND lines "${name} ${bytes}")
endforeach()
list(JOIN lines "\n" lines)
fxgate_embed(fx_gate stock_textures "${lines}")

fxgate_layer(gate PUBLIC fx_textures fx_usage fx_render)

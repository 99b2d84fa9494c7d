fxgate_layer(textures PUBLIC fx_project PRIVATE fx_render fx_usage)

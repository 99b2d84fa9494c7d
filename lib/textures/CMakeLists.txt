fxgate_layer(textures PUBLIC fx_project)

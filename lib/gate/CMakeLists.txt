fxgate_layer(gate PUBLIC fx_textures fx_render PRIVATE fx_particles fx_scene_kind)

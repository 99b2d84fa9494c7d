fxgate_layer(scene_kind PUBLIC fx_gate PRIVATE fx_particles)

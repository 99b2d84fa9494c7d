fxgate_layer(scene PUBLIC fx_sim)

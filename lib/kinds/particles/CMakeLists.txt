fxgate_layer(particles PUBLIC fx_gate)

fxgate_layer(sim PUBLIC fx_effect PRIVATE highway)

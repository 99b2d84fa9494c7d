fxgate_layer(sim PUBLIC fx_model PRIVATE highway)

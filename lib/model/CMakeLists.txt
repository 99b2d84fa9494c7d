fxgate_layer(model PUBLIC fx_base)

fxgate_layer(measure PUBLIC fx_sim fx_image PRIVATE highway)

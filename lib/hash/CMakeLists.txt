fxgate_layer(hash PUBLIC fx_model PRIVATE highway)

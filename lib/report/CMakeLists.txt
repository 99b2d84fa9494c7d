fxgate_layer(report PUBLIC fx_base PRIVATE fx_json fx_os)

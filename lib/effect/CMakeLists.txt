fxgate_layer(effect PUBLIC fx_base PRIVATE rapidjson_headers)

fxgate_layer(json PUBLIC fx_model PRIVATE rapidjson_headers)

fxgate_layer(formats PUBLIC fx_effect PRIVATE pugixml::pugixml Iconv::Iconv rapidjson_headers)

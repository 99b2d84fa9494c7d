find_package(pugixml REQUIRED)
fxgate_layer(legacy PUBLIC fx_model PRIVATE pugixml::pugixml)

find_package(pugixml REQUIRED)
fxgate_layer(formats PUBLIC fx_effect PRIVATE pugixml::pugixml)

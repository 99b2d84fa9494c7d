fxgate_layer(usage PUBLIC fx_project PRIVATE pugixml::pugixml)

find_package(pugixml REQUIRED)
# Part of the C library on Linux and under Emscripten.
find_package(Iconv REQUIRED)
fxgate_layer(formats PUBLIC fx_effect PRIVATE pugixml::pugixml Iconv::Iconv rapidjson_headers)

# fx_readers is the part that games link, as fxgate::plist.
set(readers "/formats/(any_format|legacy/(.*_plist|effect_reader|home_engines|key.*|members|plist_writer|scalars|xml_tree))[.]")
fxgate_layer(readers ONLY ${readers} PUBLIC fx_effect PRIVATE pugixml_library)
if(NOT FXGATE_RUNTIME_ONLY)
  fxgate_layer(formats EXCEPT ${readers} PUBLIC fx_readers PRIVATE pugixml_library Iconv::Iconv rapidjson_headers)
endif()

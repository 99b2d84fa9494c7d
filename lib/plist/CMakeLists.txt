fxgate_layer(plist PUBLIC fx_runtime fx_readers PRIVATE ZLIB::ZLIB)
if(FXGATE_HOLDS_PUGIXML)
  target_compile_definitions(fx_plist PRIVATE FXGATE_HOLDS_PUGIXML)
endif()

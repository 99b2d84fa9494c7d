fxgate_layer(plist PUBLIC fx_runtime fx_readers PRIVATE ZLIB::ZLIB)

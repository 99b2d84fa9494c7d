fxgate_layer(image PUBLIC fx_base PRIVATE deflate_library webp_library JPEG::JPEG PNG::PNG TIFF::TIFF ZLIB::ZLIB)

fxgate_layer(base PUBLIC fmt::fmt PRIVATE fast_float_headers xxhash_headers)

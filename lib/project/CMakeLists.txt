fxgate_layer(project PUBLIC fx_os fx_formats fx_measure fx_scene PRIVATE tomlplusplus::tomlplusplus)

find_package(tomlplusplus REQUIRED)
fxgate_layer(project PUBLIC fx_os fx_model fx_image fx_json fx_legacy PRIVATE tomlplusplus::tomlplusplus)

fxgate_layer(render PUBLIC fx_image fx_project fx_sim $<TARGET_NAME_IF_EXISTS:fx_replay>)

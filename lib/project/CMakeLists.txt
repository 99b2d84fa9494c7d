fxgate_layer(project PUBLIC fx_os fx_model $<TARGET_NAME_IF_EXISTS:fx_image> $<TARGET_NAME_IF_EXISTS:fx_json>
  $<TARGET_NAME_IF_EXISTS:fx_legacy>)

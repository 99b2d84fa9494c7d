fxgate_layer(replay PUBLIC fx_project fx_sim fx_hash PRIVATE fx_json fx_os fmt::fmt highway FOLDERS dump)

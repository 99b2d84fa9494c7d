fxgate_layer(lint PUBLIC fx_project fx_scene PRIVATE fx_json fx_os fx_replay fx_render FOLDERS checks)

fxgate_layer(lint PUBLIC fx_project PRIVATE fx_json fx_os fx_replay fx_render FOLDERS checks)

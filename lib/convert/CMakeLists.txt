fxgate_layer(convert PUBLIC fx_project PRIVATE fx_replay)

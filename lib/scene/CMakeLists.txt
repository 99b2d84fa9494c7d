# core/ does no I/O and links only the runtime's layers, so that it joins the determinism matrix.
fxgate_layer(scene FOLDERS core PUBLIC fx_base fx_model fx_sim fx_hash fx_json)

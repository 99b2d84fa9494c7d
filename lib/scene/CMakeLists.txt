# core/ does no I/O and uses only the runtime's layers and project/profile.h, so that it joins the determinism matrix.
fxgate_layer(scene FOLDERS core PUBLIC fx_sim fx_hash fx_json fx_project fx_replay fx_render)

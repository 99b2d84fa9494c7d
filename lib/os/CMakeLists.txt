# Apart from base, so that the runtime builds where there are no files or threads.
fxgate_layer(os PUBLIC fx_base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

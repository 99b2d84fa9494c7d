# Apart from base, so that the runtime builds where there are no files or threads. Of the folders that implement
# system.h, one is built; so is one of those that implement library.h and worker.h.
set(left_out posix windows node drivers no_drivers)
if(EMSCRIPTEN)
  list(REMOVE_ITEM left_out node no_drivers)
elseif(WIN32)
  list(REMOVE_ITEM left_out windows no_drivers)
elseif(FXGATE_SOURCES)
  list(REMOVE_ITEM left_out posix no_drivers)
else()
  list(REMOVE_ITEM left_out posix drivers)
endif()
list(JOIN left_out | left_out)
fxgate_layer(os EXCEPT "/lib/os/(${left_out})/[^/]*$" PUBLIC fx_base PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# The macros of windows.h would rename functions in whatever followed them in a unity file.
file(GLOB windows windows/*.cpp)
set_source_files_properties(${windows} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

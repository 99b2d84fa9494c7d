fxgate_layer(render PUBLIC fx_measure)

# The fill loop relies on inlining and vector instructions; without them a picture takes ten times as long.
set_source_files_properties(rasteriser.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O3>)

find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

# Debian 12 and Ubuntu 22.04 ship no CMake files for these two.
function(fxgate_find_library name header)
  fxgate_find_headers(${name}_library ${header})
  find_library(FXGATE_${name}_LIBRARY NAMES ${name} lib${name} REQUIRED)
  target_link_libraries(${name}_library INTERFACE ${FXGATE_${name}_LIBRARY})
endfunction()
fxgate_find_library(deflate libdeflate.h)
fxgate_find_library(webp webp/decode.h)

fxgate_layer(image PUBLIC fx_base PRIVATE deflate_library webp_library JPEG::JPEG PNG::PNG TIFF::TIFF ZLIB::ZLIB)

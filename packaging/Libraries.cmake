# Builds the libraries of libraries.txt from FXGATE_SOURCES, as the targets that cmake/SystemLibraries.cmake would
# have found. Their own build files would ask a cross compiler hundreds of questions, for minutes; with the versions
# pinned, the answers can stand here. Each has the features of Debian's build that fxgate uses.
enable_language(C)
set(sources ${FXGATE_SOURCES})
set(configured ${PROJECT_BINARY_DIR}/configured)

foreach(library CLI11 fast_float RapidJSON toml++ utfcpp xxHash)
  list(APPEND CMAKE_INCLUDE_PATH ${sources}/${library}/usr/include)
endforeach()
list(APPEND CMAKE_INCLUDE_PATH ${sources}/fmt/include ${sources}/highway)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE NEVER)

# fxgate_library(TARGET FOLDER [HEADERS folders...] [FILES patterns...] [EXCEPT regex] [LINK targets...] [DEFINE ...])
# Paths start at FOLDER. Without FILES, it is a library of headers.
function(fxgate_library target folder)
  cmake_parse_arguments(ARG "" "EXCEPT" "HEADERS;FILES;LINK;DEFINE" ${ARGN})
  string(MAKE_C_IDENTIFIER "bundled_${target}" name)
  list(TRANSFORM ARG_HEADERS PREPEND ${sources}/${folder}/)
  if(ARG_FILES)
    list(TRANSFORM ARG_FILES PREPEND ${sources}/${folder}/)
    file(GLOB files ${ARG_FILES})
    if(ARG_EXCEPT)
      list(FILTER files EXCLUDE REGEX "/(${ARG_EXCEPT})[^/]*$")
    endif()
    add_library(${name} STATIC ${files})
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF C_EXTENSIONS ON CXX_STANDARD 17 CXX_EXTENSIONS ON)
    target_compile_options(${name} PRIVATE -w)
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  file(MAKE_DIRECTORY ${configured}/${folder})
  target_include_directories(${name} SYSTEM ${scope} ${ARG_HEADERS} ${configured}/${folder})
  target_link_libraries(${name} ${scope} ${ARG_LINK})
  target_compile_definitions(${name} ${scope} ${ARG_DEFINE})
  add_library(${target} ALIAS ${name})
endfunction()

# fxgate_configure(FOLDER TEMPLATE HEADER NAME=VALUE...)
function(fxgate_configure folder template header)
  foreach(setting IN LISTS ARGN)
    string(REGEX MATCH "^([^=]*)=(.*)" setting "${setting}")
    set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
  endforeach()
  configure_file(${sources}/${folder}/${template} ${configured}/${folder}/${header} @ONLY)
endfunction()

fxgate_library(CLI11::CLI11 CLI11 HEADERS usr/include)
fxgate_library(tomlplusplus::tomlplusplus toml++ HEADERS usr/include)
# This version's check of format strings at compile time does not compile under Clang 20 and later.
fxgate_library(fmt::fmt fmt HEADERS include FILES src/format.cc DEFINE FMT_CONSTEVAL=)
fxgate_library(hwy::hwy highway HEADERS . FILES hwy/aligned_allocator.cc hwy/targets.cc DEFINE HWY_STATIC_DEFINE)
fxgate_library(pugixml::pugixml pugixml HEADERS src FILES src/pugixml.cpp DEFINE PUGIXML_NO_XPATH)

# Emscripten's C library is musl already.
if(EMSCRIPTEN)
  fxgate_library(Iconv::Iconv musl)
else()
  fxgate_library(Iconv::Iconv musl FILES src/locale/iconv.c src/locale/iconv_close.c)
  target_include_directories(bundled_Iconv__Iconv SYSTEM PUBLIC ${CMAKE_CURRENT_LIST_DIR}/iconv)
endif()

# A static link warns of its getaddrinfo and getpwnam, which a numeric address never calls.
if(NOT EMSCRIPTEN)
  fxgate_library(civetweb_library CivetWeb HEADERS include FILES src/civetweb.c)
  target_compile_definitions(bundled_civetweb_library PRIVATE NO_CGI NO_FILES NO_SSL)
  target_link_libraries(bundled_civetweb_library PRIVATE $<$<BOOL:${WIN32}>:ws2_32>)
endif()

fxgate_library(ZLIB::ZLIB zlib HEADERS . FILES *.c EXCEPT gz)
fxgate_library(deflate_library libdeflate HEADERS . FILES lib/*.c lib/*/*.c)
fxgate_library(webp_library libwebp HEADERS . src FILES src/dec/*.c src/dsp/*.c src/utils/*.c
  EXCEPT "enc|cost|ssim|[a-z]*_enc|[a-z_]*_(mips|msa|neon)")

fxgate_configure(libpng scripts/pnglibconf.h.prebuilt pnglibconf.h)
fxgate_library(PNG::PNG libpng HEADERS . FILES png*.c EXCEPT pngtest LINK ZLIB::ZLIB)

set(jpeg JPEG_LIB_VERSION=62 VERSION=2.1.5 LIBJPEG_TURBO_VERSION_NUMBER=2001005 BITS_IN_JSAMPLE=8
  D_ARITH_CODING_SUPPORTED=1 MEM_SRCDST_SUPPORTED=1 INLINE=inline THREAD_LOCAL=_Thread_local SIZE_T=${CMAKE_SIZEOF_VOID_P})
foreach(header jconfig.h jconfigint.h jversion.h)
  fxgate_configure(libjpeg-turbo ${header}.in ${header} ${jpeg})
endforeach()
fxgate_library(JPEG::JPEG libjpeg-turbo HEADERS . FILES j*.c
  EXCEPT "jcarith|j[cd]colext|jdmrgext|jdcol565|jdmrg565|jstdhuff|jpegtran|jcstest|[a-z]*-tj")

set(tiff SIZEOF_SIZE_T=${CMAKE_SIZEOF_VOID_P} STRIP_SIZE_DEFAULT=8192 TIFF_MAX_DIR_COUNT=1048576 TIFF_SSIZE_T=ptrdiff_t
  HOST_FILLORDER=FILLORDER_LSB2MSB HOST_BIG_ENDIAN=0)
foreach(feature HAVE_ASSERT_H HAVE_FCNTL_H HAVE_SYS_TYPES_H HAVE_UNISTD_H HAVE_IEEEFP STRIPCHOP_DEFAULT
    DEFAULT_EXTRASAMPLE_AS_ALPHA CHECK_JPEG_YCBCR_SUBSAMPLING)
  list(APPEND tiff ${feature}=1)
endforeach()
foreach(codec CCITT JPEG LIBDEFLATE LOGLUV LZW MDI NEXT OJPEG PACKBITS PIXARLOG SUBIFD THUNDER ZIP)
  list(APPEND tiff ${codec}_SUPPORT=1)
endforeach()
foreach(bits 8 16 32 64)
  list(APPEND tiff TIFF_INT${bits}_T=int${bits}_t TIFF_UINT${bits}_T=uint${bits}_t)
endforeach()
fxgate_configure(libtiff libtiff/tif_config.h.cmake.in tif_config.h ${tiff})
fxgate_configure(libtiff libtiff/tiffconf.h.cmake.in tiffconf.h ${tiff})
fxgate_library(TIFF::TIFF libtiff HEADERS libtiff FILES libtiff/tif_*.c EXCEPT tif_win32
  LINK JPEG::JPEG ZLIB::ZLIB deflate_library)

# Both only read short texts, so they are compiled for size, and in batches.
fxgate_library(yaml_library yaml-cpp HEADERS include FILES src/*.cpp EXCEPT "emit|node|parse\\.|convert|binary|memory|ostream"
  DEFINE YAML_CPP_STATIC_DEFINE)
fxgate_configure(glslang build_info.h.tmpl glslang/build_info.h major=12 minor=0 patch=0 flavor=)
if(WIN32)
  set(glslang_system Windows)
else()
  set(glslang_system Unix)
endif()
fxgate_library(glslang_library glslang HEADERS .
  FILES glslang/MachineIndependent/*.cpp glslang/MachineIndependent/preprocessor/*.cpp glslang/GenericCodeGen/*.cpp
    glslang/OSDependent/${glslang_system}/ossource.cpp OGLCompilersDLL/*.cpp StandAlone/ResourceLimits.cpp)
target_compile_options(bundled_yaml_library PRIVATE -Os)
target_compile_options(bundled_glslang_library PRIVATE -Os -fno-rtti)
set_target_properties(bundled_yaml_library bundled_glslang_library PROPERTIES UNITY_BUILD ON)
set_source_files_properties(${sources}/glslang/glslang/MachineIndependent/glslang_tab.cpp
  ${sources}/glslang/glslang/OSDependent/${glslang_system}/ossource.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These packages load no graphics driver, but compile the code that would.
fxgate_library(gl_headers EGL HEADERS usr/include ../GLES/usr/include ../KHR/usr/include DEFINE EGL_NO_PLATFORM_SPECIFIC_TYPES)

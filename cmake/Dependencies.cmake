# The libraries: the system's, or for a self-contained package those in FXGATE_SOURCES.

# Defines the target `name` for the headers of a library. Further arguments go to find_path.
function(fxgate_find_headers name header)
  find_path(FXGATE_${name}_INCLUDE ${header} ${ARGN} REQUIRED)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} SYSTEM INTERFACE ${FXGATE_${name}_INCLUDE})
endfunction()

if(FXGATE_SOURCES)
  include(${PROJECT_SOURCE_DIR}/packaging/Libraries.cmake)
elseif(NOT FXGATE_RUNTIME_ONLY)
  include(${CMAKE_CURRENT_LIST_DIR}/SystemLibraries.cmake)
endif()

fxgate_find_headers(fast_float_headers fast_float/fast_float.h)
fxgate_find_headers(rapidjson_headers rapidjson/reader.h)
fxgate_find_headers(utfcpp_headers utf8/unchecked.h PATH_SUFFIXES utf8cpp)
fxgate_find_headers(xxhash_headers xxhash.h)
fxgate_find_headers(fmt_library fmt/core.h)
fxgate_find_headers(highway hwy/highway.h)

# Renamed for the reason given in Flags.cmake, but only where it is included: other libraries use this word too.
target_compile_definitions(utfcpp_headers INTERFACE utf8=fxgate_utf8)

# Once fmt has a base.h, its core.h declares fmt::format only on request. Before that, core.h is the quick header.
if(EXISTS ${FXGATE_fmt_library_INCLUDE}/fmt/base.h)
  target_compile_definitions(fmt_library INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()

if(FXGATE_RUNTIME_ONLY)
  target_compile_definitions(fmt_library INTERFACE FMT_HEADER_ONLY)
  # The compiler's flags choose the one vector target. Highway's own assertions would need its library.
  target_compile_definitions(highway INTERFACE HWY_COMPILE_ONLY_STATIC HWY_IS_DEBUG_BUILD=0)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(fmt_library INTERFACE fmt::fmt)
  target_link_libraries(highway INTERFACE hwy::hwy)
endif()

if(FXGATE_RUNTIME_ONLY AND FXGATE_PLIST)
  find_package(ZLIB REQUIRED)
  find_path(FXGATE_PUGIXML_SOURCE pugixml.cpp PATH_SUFFIXES src DOC "The folder of pugixml.cpp")
  if(FXGATE_PUGIXML_SOURCE)
    set(FXGATE_HOLDS_PUGIXML ON)
    # Compiled in, and renamed: Axmol has a pugixml of its own, with other signatures.
    add_library(pugixml_library INTERFACE IMPORTED GLOBAL)
    target_include_directories(pugixml_library SYSTEM INTERFACE ${FXGATE_PUGIXML_SOURCE})
    target_compile_definitions(pugixml_library INTERFACE PUGIXML_HEADER_ONLY PUGIXML_NO_XPATH pugi=fxgate_pugi)
  else()
    find_package(pugixml REQUIRED)
  endif()
endif()
if(FXGATE_PLIST AND NOT TARGET pugixml_library)
  add_library(pugixml_library INTERFACE IMPORTED GLOBAL)
  target_link_libraries(pugixml_library INTERFACE pugixml::pugixml)
endif()

# The kernels assume at most 16 lanes, of a size known when compiling. 32-bit NEON flushes denormals and only
# estimates quotients, so it never gives the same bits.
set(unusable_targets "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  string(APPEND unusable_targets "|HWY_NEON")
endif()
target_compile_definitions(highway INTERFACE "HWY_DISABLED_TARGETS=(${unusable_targets})")

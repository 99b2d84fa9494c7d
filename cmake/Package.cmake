# CPack's .deb and .tar.gz, each with all that Install.cmake installs.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER fxgate-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DESCRIPTION "Says which particle effects, scenes and shaders in a resource folder are broken,
and fails the build when one stops playing as its baseline says.")
set(CPACK_PACKAGE_CONTACT "Unspecified" CACHE STRING "The Maintainer field of the .deb, which cannot be left out")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the packager's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# git is for `diff-frames --base`, and the libraries are for linking the runtime and its plist reader.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, libfmt-dev, libhwy-dev, libpugixml-dev, zlib1g-dev")
if(FXGATE_SHADERS)
  # Loaded only when a shader is drawn, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
endif()

include(CPack)

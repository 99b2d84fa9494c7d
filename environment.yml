# Current compilers and libraries, for ci/conda.sh. No version is pinned.
name: fxgate
channels: [conda-forge, nodefaults]
dependencies:
  - gcc
  - gxx
  - binutils
  - ccache
  - cmake
  - ninja
  - nodejs
  - pkg-config

  - cli11
  - fast_float
  - fmt
  - libhwy
  - pugixml
  - rapidjson
  - tomlplusplus
  - utfcpp
  - xxhash

  - libdeflate
  - libjpeg-turbo
  - libpng
  - libtiff
  - libwebp-base
  - zlib

  # Shaders. The system's Mesa draws them: conda-forge's is built without OpenGL ES, and would hide it.
  - glslang
  - yaml-cpp
  - libegl-devel
  - libgles-devel

  # Tests
  - git
  - gmock
  - gtest
  - rapidcheck
  - python
  - jsonschema
  - numpy
  - pillow
  - pytest

# All that the build and the tests need, from conda-forge, on any Linux and without root.
# docs/installing.md has the command.
name: gridcast
channels: [conda-forge, nodefaults]
dependencies:
  # The build
  - gxx
  - cmake
  - ninja
  - pkg-config
  - cli11
  - fmt
  - libboost-headers
  - libdeflate
  - libhwy
  - liblzma-devel
  - libwebp-base
  - nlohmann_json
  - pugixml
  - utfcpp
  - zstd
  # Videos
  - ffmpeg
  # The Python module and its wheel
  - python
  - numpy
  - pybind11
  - pip
  - scikit-build-core >=1.0
  # The tests
  - curl
  - git
  - gtest
  - gymnasium >=1.1
  - jsonschema
  - parallel
  - pillow
  - pngcheck
  - pytest
  - pytest-xdist
  - scikit-image
  - strace
  - time

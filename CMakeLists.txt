cmake_minimum_required(VERSION 3.22)
project(gridcast VERSION 1.2.0 LANGUAGES CXX
        DESCRIPTION "Headless raycaster and golden-image regression tool")

option(GRIDCAST_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(GRIDCAST_BUILD_PYTHON "Build the Python module, if Python's headers and pybind11 are there" ${PROJECT_IS_TOP_LEVEL})
option(GRIDCAST_INSTALL "Add install and packaging rules" ${PROJECT_IS_TOP_LEVEL})
option(GRIDCAST_OPTIMISE_PIXELS_ONLY "Build faster by optimising only what works on pixels" OFF)
option(GRIDCAST_STATIC "Build only the program, with everything linked in, so that it runs on any Linux" OFF)
option(GRIDCAST_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(GRIDCAST_STATIC)
  set(GRIDCAST_BUILD_TESTS OFF)
  set(GRIDCAST_BUILD_PYTHON OFF)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # We have none, and looking for them takes time.

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)
include(cmake/GridcastGoldenTests.cmake)

add_subdirectory(lib)
add_subdirectory(apps/gridcast)
if(GRIDCAST_BUILD_PYTHON AND pybind11_FOUND)
  add_subdirectory(apps/python)
endif()
if(GRIDCAST_INSTALL)
  include(cmake/Install.cmake)
endif()
if(GRIDCAST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

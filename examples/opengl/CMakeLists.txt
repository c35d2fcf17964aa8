# An OpenGL renderer with golden tests. The manual's page on pytest and GoogleTest runs it.
cmake_minimum_required(VERSION 3.22)
project(cube LANGUAGES CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET osmesa)
add_library(cube SHARED cube.cpp)
target_link_libraries(cube PRIVATE PkgConfig::osmesa)

find_package(gridcast 1.2 REQUIRED)
find_package(GTest REQUIRED)
add_executable(cube_test cube_test.cpp)
target_link_libraries(cube_test PRIVATE cube gridcast::gridcast GTest::gtest_main)

enable_testing()
include(GoogleTest)
gtest_discover_tests(cube_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

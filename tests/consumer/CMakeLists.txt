# A project that uses gridcast, from its package or, given GRIDCAST_URL, from git.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(GRIDCAST_URL)
  include(FetchContent)
  FetchContent_Declare(gridcast GIT_REPOSITORY ${GRIDCAST_URL} GIT_TAG ${GRIDCAST_COMMIT})
  FetchContent_MakeAvailable(gridcast)
else()
  find_package(gridcast 1.0 REQUIRED)
endif()

enable_testing()
gridcast_add_golden_tests(SCENES scenes GOLDEN golden)

find_package(GTest REQUIRED)
add_executable(render_test render_test.cpp)
target_link_libraries(render_test PRIVATE gridcast::gridcast GTest::gtest_main)
add_test(NAME render_test COMMAND render_test WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})

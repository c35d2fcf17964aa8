find_package(GTest REQUIRED)
include(GoogleTest)

function(gridcast_test_program name)
  add_executable(${name} ${ARGN})
  gridcast_configure(${name})
  target_link_libraries(${name} PRIVATE gridcast_fit gridcast_frames gridcast_testing gridcast_fmt
    PkgConfig::gridcast_libdeflate gridcast_stb)
endfunction()

# The brute-force renderer is optimised. The tests themselves build faster without.
add_library(gridcast_oracle STATIC)
gridcast_sources(gridcast_oracle unit/support/*.cpp)
gridcast_configure(gridcast_oracle PIXELS)
target_include_directories(gridcast_oracle PUBLIC unit)
target_link_libraries(gridcast_oracle PRIVATE gridcast_scenes gridcast_fmt)
gridcast_test_program(gridcast_unit_tests)
gridcast_sources(gridcast_unit_tests unit/*_test.cpp)
target_link_libraries(gridcast_unit_tests PRIVATE gridcast_oracle nlohmann_json::nlohmann_json GTest::gtest_main)
target_compile_definitions(gridcast_unit_tests PRIVATE GRIDCAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(gridcast_unit_tests PRIVATE -O0)
gtest_discover_tests(gridcast_unit_tests DISCOVERY_MODE PRE_TEST)

add_executable(gridcast_api_tests api/api_test.cpp api/release_1_1_test.cpp api/shot_test.cpp)
gridcast_configure(gridcast_api_tests)
target_link_libraries(gridcast_api_tests PRIVATE gridcast::gridcast GTest::gtest_main)
target_compile_options(gridcast_api_tests PRIVATE -O0)
gtest_discover_tests(gridcast_api_tests DISCOVERY_MODE PRE_TEST)

gridcast_add_golden_tests(SCENES ${PROJECT_SOURCE_DIR}/scenes GOLDEN ${PROJECT_SOURCE_DIR}/golden)

# The real binary, end to end.
find_package(Python REQUIRED COMPONENTS Interpreter)
function(gridcast_pytest name)
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${ARGN})
  set(environment
    GRIDCAST=$<TARGET_FILE:gridcast_cli>
    GRIDCAST_LIBRARY=$<TARGET_FILE:gridcast_library>
    "GRIDCAST_CXX_FLAGS=${CMAKE_CXX_FLAGS}"
    # The option and not the target, so that a module that was asked for and is missing fails its tests.
    GRIDCAST_BUILD_PYTHON=$<IF:$<BOOL:${GRIDCAST_BUILD_PYTHON}>,ON,OFF>
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python:${PROJECT_BINARY_DIR}/test-modules")
  # pytest counts errors after skips, and a run with an error must not be reported as skipped.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped(, [0-9]+ (deselected|warnings?))* in ")
endfunction()

file(GLOB_RECURSE cli_tests CONFIGURE_DEPENDS cli/test_*.py pins/test_*.py)
foreach(file IN LISTS cli_tests)
  cmake_path(GET file STEM name)
  string(REGEX REPLACE "^test_(.*)" "cli.\\1" name ${name})
  gridcast_pytest(${name} -m "not public and not sweep" ${file})
endforeach()
gridcast_pytest(cli.sweeps -m sweep ${CMAKE_CURRENT_SOURCE_DIR}/cli)
# The longest start first, so that no core idles at the end.
set_tests_properties(cli.fit cli.sweeps cli.pins cli.docs cli.pytest_plugin PROPERTIES COST 100)
# Apart from the others, so that ctest reports them as skipped where their data is missing.
gridcast_pytest(cli.public -m public ${CMAKE_CURRENT_SOURCE_DIR}/cli)

# Built when a script asks for them.
gridcast_test_program(gridcast_baseline EXCLUDE_FROM_ALL bench/baseline.cpp)
gridcast_test_program(gridcast_opengl EXCLUDE_FROM_ALL bench/opengl.cpp)
target_link_libraries(gridcast_opengl PRIVATE OSMesa)
foreach(parser IN ITEMS scene pattern cub xpm tiled grid deflate)
  gridcast_test_program(gridcast_fuzz_${parser} EXCLUDE_FROM_ALL fuzz/${parser}.cpp)
  target_link_options(gridcast_fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()

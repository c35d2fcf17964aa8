#[[
gridcast_add_golden_tests([SCENES <dir>] [GOLDEN <dir>] [PREFIX <text>] [OPTIONS <word>...])

Adds a ctest test for each scene under SCENES (default: scenes), which compares all its cases with
their goldens under GOLDEN (default: golden). Scene a/b.json is the test <PREFIX>a/b, and PREFIX
defaults to "golden.". OPTIONS go to `gridcast test`. The tests record into gridcast-results in the
current build folder, and `gridcast report` makes the reports.

ctest asks the program for the scenes each time it starts, so the tests are always those that
`gridcast test` would run.
]]
function(gridcast_add_golden_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SCENES;GOLDEN;PREFIX" "OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gridcast_add_golden_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  foreach(key IN ITEMS SCENES GOLDEN)
    if(NOT arg_${key})
      string(TOLOWER ${key} arg_${key})
    endif()
    get_filename_component(arg_${key} "${arg_${key}}" ABSOLUTE)
  endforeach()
  # cmake_parse_arguments takes an empty value for none.
  if(NOT "PREFIX" IN_LIST ARGV)
    set(arg_PREFIX golden.)
  endif()
  if(NOT IS_DIRECTORY "${arg_SCENES}")
    message(FATAL_ERROR "gridcast_add_golden_tests: there is no folder ${arg_SCENES}")
  endif()

  set(settings "set(program [==[$<TARGET_FILE:gridcast::cli>]==])\n")
  set(arg_RESULTS "${CMAKE_CURRENT_BINARY_DIR}/gridcast-results")
  foreach(key IN ITEMS SCENES GOLDEN PREFIX RESULTS OPTIONS)
    string(APPEND settings "set(${key} [==[${arg_${key}}]==])\n")
  endforeach()
  string(SHA1 id "${settings}")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/gridcast-tests-${id}")
  file(GENERATE OUTPUT "${script}-$<CONFIG>.cmake" CONTENT
       "${settings}include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GridcastListTests.cmake]==])\n")
  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(configuration "${CMAKE_BUILD_TYPE}")
  if(has_configurations)
    set(configuration "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  file(WRITE "${script}.cmake" "include(\"${script}-${configuration}.cmake\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()

#[[
gridcast_add_golden_tests([SCENES <dir>] [GOLDEN <dir>] [PREFIX <text>] [OPTIONS <word>...])

Adds a ctest test for each scene under SCENES (default: scenes), which compares all its cases with
their goldens under GOLDEN (default: golden). Scene a/b.json is the test <PREFIX>a/b, and PREFIX
defaults to "golden.". OPTIONS go to `gridcast test`. Reports are in gridcast-results/a/b in the
build folder.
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
  if(NOT DEFINED arg_PREFIX)
    set(arg_PREFIX golden.)
  endif()

  file(GLOB_RECURSE scenes CONFIGURE_DEPENDS RELATIVE "${arg_SCENES}" "${arg_SCENES}/*.json")
  list(FILTER scenes EXCLUDE REGEX "(^|/)(\\.?_|\\.#)")
  if(NOT scenes)
    message(FATAL_ERROR "gridcast_add_golden_tests: no scenes under ${arg_SCENES}")
  endif()
  foreach(scene IN LISTS scenes)
    string(REGEX REPLACE "\\.json$" "" name "${scene}")
    add_test(NAME "${arg_PREFIX}${name}"
             COMMAND gridcast::cli test "${arg_SCENES}/${scene}" --suite "${arg_SCENES}"
                     --golden "${arg_GOLDEN}"
                     --out "${CMAKE_CURRENT_BINARY_DIR}/gridcast-results/${name}" ${arg_OPTIONS})
  endforeach()
endfunction()

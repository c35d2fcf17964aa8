# ctest reads this for gridcast_add_golden_tests, which sets the variables.
cmake_policy(VERSION 3.22)

if(NOT "$ENV{GRIDCAST_RESULTS}" STREQUAL "")
  set(RESULTS "$ENV{GRIDCAST_RESULTS}")
endif()
set(places --suite "${SCENES}" --golden "${GOLDEN}" --out "${RESULTS}" --record)
execute_process(COMMAND "${program}" test "${SCENES}" ${places} --list --json
                RESULT_VARIABLE status OUTPUT_VARIABLE lines ERROR_QUIET)
if(NOT status EQUAL 0)
  # One test of the whole suite then fails with the reason.
  add_test("${PREFIX}scenes" "${program}" test "${SCENES}" ${places} ${OPTIONS})
  return()
endif()

# These would break a CMake list, and stand only inside the strings of a line.
string(REPLACE ";" [[\u003b]] lines "${lines}")
string(REPLACE "[" [[\u005b]] lines "${lines}")
string(REPLACE "]" [[\u005d]] lines "${lines}")
string(REGEX MATCHALL "[^\n]+" lines "${lines}")
string(LENGTH "${SCENES}/" start)
foreach(line IN LISTS lines)
  string(JSON scene GET "${line}" scene)
  string(SHA1 id "${SCENES} ${GOLDEN} ${PREFIX} ${OPTIONS} ${scene}")
  if(NOT EXISTS "${scene}")
    # A broken link, or a name that JSON cannot hold, can be reached only by a filter.
    string(JSON filter GET "${line}" filter)
    add_test("${PREFIX}${filter}" "${program}" test "${SCENES}" "--filter=${filter}" ${places} ${OPTIONS})
  elseif(NOT gridcast_has_${id})
    set(gridcast_has_${id} TRUE)
    string(SUBSTRING "${scene}" ${start} -1 name)
    cmake_path(REMOVE_EXTENSION name LAST_ONLY)
    add_test("${PREFIX}${name}" "${program}" test "${scene}" ${places} ${OPTIONS})
  endif()
endforeach()

# Gives gridcast::gridcast (the library), gridcast::cli and gridcast_add_golden_tests().
include("${CMAKE_CURRENT_LIST_DIR}/gridcastTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GridcastGoldenTests.cmake")

# Settings go on targets, never on the directory, so that a parent project keeps its own.
function(gridcast_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # The first two are part of the promise of identical pixels, and come after the user's flags.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wdouble-promotion -Wfloat-conversion -Wold-style-cast
    -Wno-missing-field-initializers
    $<$<BOOL:${GRIDCAST_WARNINGS_AS_ERRORS}>:-Werror>)
  if(GRIDCAST_OPTIMISE_PIXELS_ONLY
     AND NOT target MATCHES "_(core|image|draw|world|geometry|motion|render|deflate|codec|compare|text|fit|api|oracle)$")
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Names the folders of lib/ that a target includes. scripts/check_includes.py holds it to exactly these.
function(gridcast_uses target)
  list(TRANSFORM ARGN PREPEND gridcast_)
  target_link_libraries(${target} PRIVATE ${ARGN})
endfunction()

# One folder of lib/. USES is as for gridcast_uses, and PRIVATE names outside libraries.
function(gridcast_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  foreach(source IN LISTS sources)
    # Highway compiles such a file once for each target, so it cannot share a unity build.
    file(STRINGS ${source} repeats REGEX foreach_target)
    if(repeats)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  add_library(gridcast_${name} STATIC ${sources})
  gridcast_configure(gridcast_${name})
  target_include_directories(gridcast_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  gridcast_uses(gridcast_${name} ${arg_USES})
  target_link_libraries(gridcast_${name} PRIVATE ${arg_PRIVATE})
endfunction()

# Makes the text of some files available to `target` as one string literal: #include "NAME.inc".
function(gridcast_embed target name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(text "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} part)
    string(APPEND text "${part}")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc CONTENT [[R"embedded(@text@)embedded"]] @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()

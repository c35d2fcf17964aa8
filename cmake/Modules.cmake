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
  if(GRIDCAST_OPTIMISE_PIXELS_ONLY AND NOT "PIXELS" IN_LIST ARGN)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Adds the sources that match `glob`, also in subfolders. A unity build compiles each folder as one.
function(gridcast_sources target glob)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${glob})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/system/posix/[^/]*$")
  else()
    list(FILTER sources EXCLUDE REGEX "/system/windows/[^/]*$")
  endif()
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    # Highway compiles such a file once for each target, so it must stand alone.
    file(STRINGS ${source} repeats REGEX foreach_target)
    if(NOT repeats)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# One folder of lib/, with all below it. scripts/check_includes.py holds it to the groups that it USES.
function(gridcast_group name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PIXELS;OBJECTS" "" "USES;LIBRARIES")
  if(arg_OBJECTS)
    add_library(gridcast_${name} OBJECT)
  else()
    add_library(gridcast_${name} STATIC)
  endif()
  gridcast_sources(gridcast_${name} ${name}/*.cpp)
  if(NOT arg_PIXELS)
    # One unit takes half the time of one for each folder. But the size of a unit limits inlining.
    set_target_properties(gridcast_${name} PROPERTIES UNITY_BUILD_MODE BATCH)
  endif()
  gridcast_configure(gridcast_${name} ${ARGN})
  target_include_directories(gridcast_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  list(TRANSFORM arg_USES PREPEND gridcast_)
  target_link_libraries(gridcast_${name} PRIVATE ${arg_USES} ${arg_LIBRARIES} gridcast_fmt)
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

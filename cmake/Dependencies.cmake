# scripts/setup.sh names Debian's packages for these, and environment.yml names conda-forge's.
set(fmt_target fmt::fmt)
if(GRIDCAST_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  set(fmt_target fmt::fmt-header-only)  # Debian has no archive of it.
endif()

find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
foreach(package IN ITEMS libdeflate liblzma libwebp libwebpdemux libzstd pugixml)
  pkg_check_modules(gridcast_${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
add_library(gridcast_fmt INTERFACE)
target_link_libraries(gridcast_fmt INTERFACE ${fmt_target})

# Some systems put the headers in a folder of that name.
function(gridcast_find_headers name header)
  find_path(GRIDCAST_${name}_INCLUDE ${header} PATH_SUFFIXES ${name} REQUIRED)
  add_library(gridcast_${name} INTERFACE)
  target_include_directories(gridcast_${name} SYSTEM INTERFACE ${GRIDCAST_${name}_INCLUDE})
endfunction()
gridcast_find_headers(stb stb_easy_font.h)
gridcast_find_headers(utf8cpp utf8/checked.h)
gridcast_find_headers(highway hwy/highway.h)  # lib/base/simd/target.cpp says why not the library.
# Beast is all headers, so no command has a library more to load. Debian's cpp-httplib loads OpenSSL.
gridcast_find_headers(boost boost/beast/version.hpp)

# Only the targets that lib/base/simd dispatches to. Scalable vectors could not be members of a class.
target_compile_definitions(gridcast_highway INTERFACE
  HWY_COMPILE_ALL_ATTAINABLE HWY_IS_DEBUG_BUILD=0
  "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_SSSE3|HWY_NEON|HWY_EMU128|HWY_SCALAR))")

if(GRIDCAST_BUILD_PYTHON)
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
  if(Python_FOUND)
    find_package(pybind11 2.10 CONFIG QUIET)
  endif()
endif()

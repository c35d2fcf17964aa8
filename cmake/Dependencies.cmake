# All of these are Debian packages; scripts/setup.sh names them.
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
foreach(package IN ITEMS libdeflate liblzma libzstd stb)
  pkg_check_modules(gridcast_${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()

function(gridcast_find_headers name header)
  find_path(GRIDCAST_${name}_INCLUDE ${header} PATH_SUFFIXES ${name} REQUIRED)
  add_library(gridcast_${name} INTERFACE)
  target_include_directories(gridcast_${name} SYSTEM INTERFACE ${GRIDCAST_${name}_INCLUDE})
endfunction()
gridcast_find_headers(utf8cpp utf8/checked.h)  # Debian alone puts it in a folder of that name.
gridcast_find_headers(highway hwy/highway.h)  # lib/simd/target.cpp says why not the library.

# Scalable vectors cannot be members of a class, and AVX3_DL adds nothing that we use.
target_compile_definitions(gridcast_highway INTERFACE
  HWY_COMPILE_ALL_ATTAINABLE HWY_IS_DEBUG_BUILD=0
  "HWY_DISABLED_TARGETS=(HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

if(GRIDCAST_BUILD_PYTHON)
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
  if(Python_FOUND)
    find_package(pybind11 2.10 CONFIG QUIET)
  endif()
endif()

# The package is put together in the build folder, where PYTHONPATH=build/python finds it.
set(package ${PROJECT_BINARY_DIR}/python/gridcast)
file(GLOB python_files CONFIGURE_DEPENDS gridcast/*.py gridcast/*.pyi gridcast/py.typed)
foreach(file IN LISTS python_files)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${package}/${name} COPYONLY)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(gridcast_python MODULE WITH_SOABI ${sources})
gridcast_configure(gridcast_python)
target_compile_definitions(gridcast_python PRIVATE GRIDCAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridcast_python PRIVATE gridcast_api gridcast_testing pybind11::headers)
set_target_properties(gridcast_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

if(GRIDCAST_INSTALL)
  set(GRIDCAST_PYTHON_FOLDER lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages
      CACHE STRING "Where the Python package goes, under the prefix")
  cmake_path(SET installed NORMALIZE "${GRIDCAST_PYTHON_FOLDER}/gridcast")
  install(TARGETS gridcast_python DESTINATION ${installed} COMPONENT python)
  install(FILES ${python_files} DESTINATION ${installed} COMPONENT python)
endif()
if(SKBUILD)  # A wheel has the command too, since a red run of pytest ends with one to run.
  install(TARGETS gridcast_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()

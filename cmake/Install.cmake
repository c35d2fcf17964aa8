install(FILES share/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/gridcast)
install(FILES share/gridcast.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES share/completion.bash RENAME gridcast
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)

if(GRIDCAST_STATIC)
  install(TARGETS gridcast_cli)
  return()
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gridcast)

install(TARGETS gridcast_library gridcast_cli EXPORT gridcastTargets)
install(DIRECTORY include/gridcast TYPE INCLUDE)
install(EXPORT gridcastTargets NAMESPACE gridcast:: DESTINATION ${package_folder})
write_basic_package_version_file(gridcastConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gridcastConfig.cmake cmake/GridcastGoldenTests.cmake cmake/GridcastListTests.cmake
              ${PROJECT_BINARY_DIR}/gridcastConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} gridcast Unspecified /)  # Python has its wheel.
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gridcast maintainers" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Renders JSON scenes and camera paths with a grid raycaster,
and compares the frames with golden images, pixel by pixel.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
include(CPack)

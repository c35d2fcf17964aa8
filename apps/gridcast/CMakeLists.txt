file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gridcast_cli ${sources})
add_executable(gridcast::cli ALIAS gridcast_cli)
gridcast_configure(gridcast_cli)
gridcast_embed(gridcast_cli starter.json ${CMAKE_CURRENT_SOURCE_DIR}/starter.json)
target_compile_definitions(gridcast_cli PRIVATE GRIDCAST_VERSION="${PROJECT_VERSION}")
gridcast_uses(gridcast_cli
  core simd system draw render codec compare json project scene recipe output batch results judge suite folders report review import fit)
target_link_libraries(gridcast_cli PRIVATE CLI11::CLI11 gridcast_fmt)
if(GRIDCAST_STATIC)
  target_link_options(gridcast_cli PRIVATE -static-pie)
endif()
set_target_properties(gridcast_cli PROPERTIES
  OUTPUT_NAME gridcast EXPORT_NAME cli RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

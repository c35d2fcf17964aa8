set(deflate PkgConfig::gridcast_libdeflate)
set(isal PkgConfig::gridcast_libisal)
set(stb PkgConfig::gridcast_stb)

gridcast_module(core    PRIVATE fmt::fmt gridcast_utf8cpp)
gridcast_module(simd    USES core PRIVATE gridcast_highway)
gridcast_module(system  USES core PRIVATE fmt::fmt TBB::tbb)
gridcast_module(draw    USES core PRIVATE ${stb})
gridcast_module(scene   USES core PRIVATE fmt::fmt)
gridcast_module(render  USES scene draw simd PRIVATE gridcast_highway)
gridcast_module(codec   USES system simd PRIVATE fmt::fmt gridcast_highway ${deflate} ${isal} ${stb})
gridcast_module(compare USES simd PRIVATE fmt::fmt gridcast_highway)
gridcast_module(formats USES scene draw codec compare
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json gridcast_utf8cpp)
gridcast_module(batch   USES formats render PRIVATE fmt::fmt)
gridcast_module(suite   USES formats render PRIVATE fmt::fmt)
gridcast_module(report  USES suite PRIVATE fmt::fmt pugixml::pugixml)
foreach(part IN ITEMS html css js)
  gridcast_embed(gridcast_report ${CMAKE_CURRENT_SOURCE_DIR}/report/report.${part})
endforeach()
gridcast_module(import  USES formats
                PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml gridcast_utf8cpp
                        ${deflate} PkgConfig::gridcast_libzstd)

# ThreadSanitizer would take oneTBB's own bookkeeping for races. It sees our work through Baton.
set_source_files_properties(system/threads.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=thread SKIP_UNITY_BUILD_INCLUSION ON)

# The public library is shared, so that its users need none of the packages above.
add_library(gridcast SHARED api/api.cpp)
add_library(gridcast::gridcast ALIAS gridcast)
gridcast_configure(gridcast)
target_include_directories(gridcast PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gridcast PRIVATE gridcast_formats gridcast_render)
set_target_properties(gridcast PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)

set(deflate PkgConfig::gridcast_libdeflate)
set(fmt gridcast_fmt)
set(highway gridcast_highway)
set(json nlohmann_json::nlohmann_json)
set(lzma PkgConfig::gridcast_liblzma)
set(stb gridcast_stb)
set(utf8 gridcast_utf8cpp)
set(xml PkgConfig::gridcast_pugixml)
set(zstd PkgConfig::gridcast_libzstd)

# From the bottom up: a folder may use only those above it in this list.
gridcast_module(core     PRIVATE ${fmt} ${utf8})
gridcast_module(simd     USES core PRIVATE ${highway})
gridcast_module(system   USES core PRIVATE ${fmt} Threads::Threads)
gridcast_module(image    USES core system)
gridcast_module(draw     USES core PRIVATE ${stb})
gridcast_module(world    USES core PRIVATE ${fmt})
gridcast_module(geometry USES core world PRIVATE ${fmt})
gridcast_module(motion   USES core world geometry)
gridcast_module(render   USES core simd system image draw world geometry motion PRIVATE ${highway})
gridcast_module(deflate  USES simd system image PRIVATE ${highway})
gridcast_module(codec    USES core simd system image deflate
                         PRIVATE ${fmt} ${highway} ${deflate} ${lzma} ${stb})
gridcast_module(ownership USES core system codec PRIVATE ${fmt})
gridcast_module(compare  USES core simd image PRIVATE ${fmt} ${highway})
gridcast_module(text     USES core system PRIVATE ${fmt} ${utf8})
gridcast_module(json     USES core system world text PRIVATE ${fmt} ${json})
gridcast_module(project  USES system ownership json PRIVATE ${fmt} ${json})
gridcast_module(scene    USES core simd system draw world geometry motion codec compare text json
                         PRIVATE ${fmt} ${utf8} ${json})
gridcast_module(recipe   USES core world codec ownership json scene PRIVATE ${utf8} ${json})
gridcast_module(output   USES core system draw render codec ownership PRIVATE ${fmt})
gridcast_module(batch    USES core simd system render codec scene output PRIVATE ${fmt})
gridcast_module(results  USES core system world codec ownership compare text json project PRIVATE ${fmt} ${json})
gridcast_module(explain  USES core image draw world render compare json scene recipe results
                         PRIVATE ${fmt} ${json})
gridcast_module(judge    USES core system codec compare results explain PRIVATE ${fmt})
gridcast_module(suite    USES core simd system render codec compare project scene recipe results judge
                         PRIVATE ${fmt})
gridcast_module(folders  USES core system codec project results judge PRIVATE ${fmt})
gridcast_module(report   USES core codec text results PRIVATE ${fmt} ${xml})
gridcast_module(review   USES core system codec project recipe results suite report PRIVATE ${fmt})
gridcast_module(import   USES core system draw world codec ownership text json scene
                         PRIVATE ${fmt} ${utf8} ${json} ${xml} ${zstd})
gridcast_module(fit      USES core system draw world geometry render compare json scene
                         PRIVATE ${fmt} ${json})

# This is stb's code and not ours. It shifts and overflows in ways that UBSan would stop at.
set_source_files_properties(codec/stb_image.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=undefined)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/report/page)
gridcast_embed(gridcast_report page.html ${page}/page.html)
gridcast_embed(gridcast_report page.css ${page}/page.css)
file(GLOB scripts CONFIGURE_DEPENDS ${page}/*.js)
gridcast_embed(gridcast_report page.js ${scripts})

if(GRIDCAST_STATIC)
  return()  # The system's archives cannot go into a shared library.
endif()

# As objects, so that the Python module can hold a copy and stand alone.
file(GLOB api_sources CONFIGURE_DEPENDS api/*.cpp)
add_library(gridcast_api OBJECT ${api_sources})
gridcast_configure(gridcast_api)
target_include_directories(gridcast_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
gridcast_uses(gridcast_api core system geometry render codec ownership compare scene)
target_link_libraries(gridcast_api PRIVATE ${fmt})

# The public library is shared, so that its users need none of the packages above.
add_library(gridcast SHARED)
add_library(gridcast::gridcast ALIAS gridcast)
gridcast_configure(gridcast)
target_include_directories(gridcast PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gridcast PRIVATE $<BUILD_INTERFACE:gridcast_api>)
set_target_properties(gridcast PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)

set(boost gridcast_boost)
set(deflate PkgConfig::gridcast_libdeflate)
set(highway gridcast_highway)
set(json nlohmann_json::nlohmann_json)
set(lzma PkgConfig::gridcast_liblzma)
set(stb gridcast_stb)
set(system Threads::Threads "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")
set(utf8 gridcast_utf8cpp)
set(webp PkgConfig::gridcast_libwebpdemux PkgConfig::gridcast_libwebp)
set(xml PkgConfig::gridcast_pugixml)
set(zstd PkgConfig::gridcast_libzstd)

# From the bottom up. PIXELS marks the groups that must be optimised even in a quick build.
gridcast_group(base      PIXELS LIBRARIES ${highway} ${json} ${utf8} ${system})
gridcast_group(imaging   PIXELS USES base LIBRARIES ${highway} ${deflate} ${lzma} ${stb} ${webp})
gridcast_group(ownership        USES base imaging)
gridcast_group(engine    PIXELS USES base imaging LIBRARIES ${highway})
gridcast_group(scenes           USES base imaging ownership engine LIBRARIES ${json} ${utf8} ${xml} ${zstd})
gridcast_group(frames           USES base imaging ownership engine scenes)
gridcast_group(testing          USES base imaging ownership engine scenes LIBRARIES ${json} ${utf8} ${xml})
gridcast_group(fit       PIXELS USES base imaging engine scenes LIBRARIES ${json})
gridcast_group(serve            USES base imaging ownership engine scenes frames testing LIBRARIES ${boost} ${json})

# This is stb's code and not ours. It shifts and overflows in ways that UBSan would stop at.
set_source_files_properties(imaging/codec/stb_image.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=undefined COMPILE_DEFINITIONS STBI_WINDOWS_UTF8)

# On Windows, Boost brings in macros such as `near`, which must reach no other file.
set_source_files_properties(serve/http/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/testing/report/page)
gridcast_embed(gridcast_testing page.html ${page}/page.html)
gridcast_embed(gridcast_testing page.css ${page}/basics.css ${page}/page.css)
file(GLOB scripts CONFIGURE_DEPENDS ${page}/*.js)
gridcast_embed(gridcast_testing page.js ${scripts})

set(view ${CMAKE_CURRENT_SOURCE_DIR}/serve/view/page)
gridcast_embed(gridcast_serve view.html ${view}/view.html)
gridcast_embed(gridcast_serve view.css ${page}/basics.css ${view}/view.css)
file(GLOB scripts CONFIGURE_DEPENDS ${view}/*.js)
gridcast_embed(gridcast_serve view.js ${page}/dom.js ${page}/server.js ${page}/storage.js ${scripts})

if(GRIDCAST_STATIC)
  return()  # The system's archives cannot go into a shared library.
endif()

# As objects, so that the Python module can hold a copy and stand alone.
gridcast_group(api       PIXELS USES base imaging ownership engine scenes testing OBJECTS)
target_include_directories(gridcast_api PUBLIC ${PROJECT_SOURCE_DIR}/include)

# The public library is shared, so that its users need none of the packages above.
# A target called gridcast would mean the program's file to Ninja.
add_library(gridcast_library SHARED)
add_library(gridcast::gridcast ALIAS gridcast_library)
gridcast_configure(gridcast_library)
target_include_directories(gridcast_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gridcast_library PRIVATE $<BUILD_INTERFACE:gridcast_api>)
# Idle threads of the pool still run its code after a dlclose.
target_link_options(gridcast_library PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)
set_target_properties(gridcast_library PROPERTIES
  OUTPUT_NAME gridcast EXPORT_NAME gridcast VERSION ${PROJECT_VERSION} SOVERSION 2)

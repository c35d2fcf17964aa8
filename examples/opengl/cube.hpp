#pragma once

#include <cstdint>

/// Draws a chequered cube, turned by so many degrees, into RGBA rows from the top. False if OpenGL
/// is not to be had. GALLIUM_DRIVER chooses between Mesa's llvmpipe and softpipe.
extern "C" bool drawCube(int degrees, int width, int height, std::uint8_t* rgba);

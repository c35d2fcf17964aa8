#pragma once

#include "json/node.hpp"

/// Every key of the scene format. A test holds the JSON Schema to these lists.
namespace gridcast::internal::keys {

constexpr auto kScene =
    keyList("$schema", "version", "extends", "map", "legend", "textures", "seed", "random_walls",
            "cell_size", "wall_height", "player", "fov", "resolution", "projection", "fisheye",
            "calibration_height", "wall_scale", "rays", "strips", "side_shade", "floor", "ceiling",
            "sky", "fog", "sprites", "filter", "supersample", "minimap", "path", "test");
constexpr auto kLegendEntry =
    keyList("wall", "height", "floor", "ceiling", "see_through", "door", "open");
constexpr auto kFaces = keyList("north", "east", "south", "west");
constexpr auto kTexture = keyList("name", "file", "color", "atlas", "gradient", "pattern", "text",
                                  "tile", "crop", "flip", "colors", "angle", "count", "size");
constexpr auto kPlayer = keyList("x", "y", "z", "heading", "bearing", "look_at", "pitch");
constexpr auto kFog = keyList("color", "start", "end");
constexpr auto kSprite = keyList("texture", "x", "y", "z", "width", "height", "name");
constexpr auto kPath = keyList("fps", "keyframes", "poses", "route", "interpolation");
constexpr auto kKeyframe = keyList("time", "x", "y", "z", "heading", "bearing", "look_at", "turn",
                                   "pitch", "fov", "doors", "sprites");
constexpr auto kPose = keyList("time", "x", "y", "z", "heading", "bearing", "look_at", "turn",
                               "pitch", "fov", "doors", "sprites", "frame", "file", "intrinsics");
constexpr auto kSpriteMove = keyList("x", "y", "z");
constexpr auto kRoute = keyList("via", "speed");
constexpr auto kTest = keyList("tolerance", "max_pixels", "ignore", "shift", "perceptual",
                               "ignore_antialiasing", "ssim", "variants", "frames");

}  // namespace gridcast::internal::keys

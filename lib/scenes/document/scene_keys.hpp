#pragma once

#include "base/json/node.hpp"

/// Every key of the scene format. A test holds the JSON Schema to these lists.
namespace gridcast::internal::keys {

constexpr auto kScene =
    keyList("$schema", "version", "extends", "map", "legend", "textures", "seed", "random_walls",
            "cell_size", "wall_height", "player", "fov", "resolution", "projection", "fisheye",
            "calibration_height", "wall_scale", "rays", "strips", "side_shade", "floor", "ceiling",
            "sky", "fog", "sprites", "filter", "supersample", "minimap", "lights", "sun", "ambient",
            "time", "sample_at", "wall_heights", "texel_columns", "ray_step", "face_names",
            "face_gain", "shade_rounding", "floor_flip", "path", "test");
constexpr auto kGeneratedMap = keyList("generate", "size");
constexpr auto kLegendEntry =
    keyList("wall", "height", "floor", "ceiling", "see_through", "door", "open", "floor_height",
            "ceiling_height", "riser", "solids", "frame", "mirror_back", "sprite", "light");
constexpr auto kSolid = keyList("box", "polygon", "circle", "panel", "base", "top", "wall", "floor",
                                "ceiling", "see_through");
constexpr auto kFaces = keyList("north", "east", "south", "west");
constexpr auto kFaceGain = keyList("north", "east", "south", "west", "floor", "ceiling");
constexpr auto kTexture =
    keyList("name", "file", "color", "atlas", "gradient", "pattern", "text", "tile", "crop", "flip",
            "colors", "angle", "count", "size", "color_key", "offset", "frames", "fps");
constexpr auto kAnimation = keyList("frames", "fps");
constexpr auto kPlayer = keyList("x", "y", "z", "heading", "bearing", "look_at", "pitch");
constexpr auto kFog = keyList("color", "start", "end", "sky", "curve", "most", "floors");
constexpr auto kSprite = keyList("texture", "x", "y", "z", "width", "height", "name", "views",
                                 "heading", "solid", "glow", "visible");
constexpr auto kLight = keyList("x", "y", "z", "radius", "color", "intensity", "name", "follow");
constexpr auto kSun = keyList("bearing", "elevation", "color", "intensity");
constexpr auto kPath = keyList("fps", "keyframes", "poses", "route", "walk", "interpolation",
                               "ease", "loop", "events", "follow_ground");
constexpr auto kKeyframe = keyList("time", "x", "y", "z", "heading", "bearing", "look_at", "turn",
                                   "track", "pitch", "fov", "doors", "sprites", "pushes", "lights");
constexpr auto kPose = keyList("time", "x", "y", "z", "heading", "bearing", "look_at", "turn",
                               "pitch", "fov", "doors", "sprites", "pushes", "lights", "reset",
                               "frame", "file", "intrinsics", "action", "data");
constexpr auto kEvent = keyList("time", "doors", "sprites", "pushes", "lights");
constexpr auto kSpriteMove = keyList("x", "y", "z", "heading", "visible");
constexpr auto kLightChange = keyList("x", "y", "z", "intensity");
constexpr auto kRoute = keyList("via", "speed", "duration");
constexpr auto kStop = keyList("x", "y", "pause", "look_at");
constexpr auto kWalk = keyList("frames", "step", "turn", "goal");
constexpr auto kTest = keyList("tolerance", "max_pixels", "ignore", "shift", "perceptual",
                               "ignore_antialiasing", "ssim", "variants", "frames");

}  // namespace gridcast::internal::keys

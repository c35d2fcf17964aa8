#pragma once

#include <functional>
#include <vector>

#include "scenes/textures/texture_library.hpp"

namespace gridcast::internal {

/// A sprite or light stands either in the scene's list, or in each cell of a legend symbol. There
/// its x and y are fractions of the cell, and it has no name.
enum class Placed { InList, BySymbol };

/// `floorAt` gives the height that its base has unless it says otherwise.
Sprite readSprite(const Node& node, Placed placed, const std::function<double(Vec2)>& floorAt,
                  const World& world, TextureLibrary& textures);
Light readLight(const Node& node, Placed placed, const World& world);

std::vector<Sprite> readSprites(const Node& list, const World& world, TextureLibrary& textures);
std::vector<Light> readLights(const Node& list, const World& world);

/// Settles the heights that lights were not given, for which the map must be known.
void liftLightsOffFloors(World& world);

/// The lights must be in `illumination` already, since the ambient light's default depends on them.
void readSunAndAmbient(const Node& scene, Illumination& illumination);

constexpr Range kIntensity{0, 1000};

}  // namespace gridcast::internal

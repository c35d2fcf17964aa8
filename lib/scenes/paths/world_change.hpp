#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json/node.hpp"
#include "engine/world/world.hpp"

namespace gridcast::internal {

/// The coordinates that a keyframe or a pose gives to something.
struct PlaceChange {
  std::optional<double> x;
  std::optional<double> y;
  std::optional<double> z;

  [[nodiscard]] bool isEmpty() const { return !x && !y && !z; }
  [[nodiscard]] Vec2 appliedTo(Vec2 place) const {
    return {x.value_or(place.x), y.value_or(place.y)};
  }
};

std::optional<double> numberIfGiven(const Node& value, Range range);
PlaceChange readPlace(const Node& node, Range heights);

struct DoorChange {
  Cell cell;
  std::optional<double> open;
};

struct SpriteChange {
  int index = 0;
  Node node;
  PlaceChange place;
  std::optional<double> heading;  ///< Not wrapped.
  std::optional<bool> isVisible;
};

struct PushChange {
  Cell cell;
  Node node;
  std::optional<Vec2> slide;
};

struct LightChange {
  int index = 0;
  PlaceChange place;
  std::optional<double> intensity;
};

/// What a keyframe, a pose or an event sets besides the camera. All that it names exists, and each
/// value is within its range.
struct WorldChange {
  std::vector<DoorChange> doors;
  std::vector<SpriteChange> sprites;
  std::vector<PushChange> pushes;
  std::vector<LightChange> lights;
};

/// Reads those keys for paths and for the library's shots.
class WorldChangeReader {
 public:
  explicit WorldChangeReader(const World& world);

  [[nodiscard]] WorldChange read(const Node& keyframe) const;

 private:
  [[nodiscard]] DoorChange readDoor(const Node& open, const std::string& key) const;
  [[nodiscard]] SpriteChange readSprite(const Node& node, const std::string& key) const;
  [[nodiscard]] PushChange readPush(const Node& push, const std::string& key) const;
  [[nodiscard]] LightChange readLight(const Node& node, const std::string& key) const;

  const World& world_;
  std::map<std::string, int, std::less<>> spriteIndices_;
  std::map<std::string, int, std::less<>> lightIndices_;
};

}  // namespace gridcast::internal

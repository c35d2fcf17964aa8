#pragma once

#include "base/json/writer.hpp"
#include "scenes/paths/world_change.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// Applies poses to the shots of a scene, which must outlive it. A shot is all the state there is,
/// so threads may share an updater.
class ShotUpdater {
 public:
  explicit ShotUpdater(const Scene& scene) : scene_(scene), reader_(scene.world) {}

  /// Throws an Error if the pose is bad or the result is not valid. The shot is then of no use.
  void update(const Node& pose, Shot& shot) const;

 private:
  void changeCamera(const Node& pose, Shot& shot) const;
  [[nodiscard]] bool standsOnGround(const Pose& pose) const;
  void changeSprite(const SpriteChange& change, Shot& shot) const;
  void changeLight(const LightChange& change, Shot& shot) const;

  const Scene& scene_;
  WorldChangeReader reader_;
};

/// The pose that makes exactly this shot of any other.
Json wholePoseOf(const Shot& shot);

}  // namespace gridcast::internal

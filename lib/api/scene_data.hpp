#pragma once

#include "api/rendering.hpp"
#include "engine/bodies/move.hpp"
#include "scenes/paths/shot_update.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::v1 {

/// A scene, with what its copies and its shots share. The library exports the member functions, so
/// each keeps its signature from release to release.
struct Scene::Data {
  Data(internal::Document&& document, const std::vector<Setting>& settings);
  Data(internal::Document&& document, const std::vector<Setting>& settings, const Images& images);

  /// Puts the camera of a valid shot there, and throws unless it can be there.
  void place(const FullPose& pose, internal::Shot& shot) const;

  void render(const internal::Shot& shot, const Planes& planes) const;
  [[nodiscard]] Image render(const internal::Shot& shot) const;

  /// Sets `shot` for a row. It is given the scene's still, or a shot that it set before.
  using Aim = std::function<void(std::size_t row, internal::Shot& shot)>;
  [[nodiscard]] bool renderRows(std::size_t rows, const Aim& aim, const Planes& planes,
                                const BatchOptions& options) const;

  internal::PictureFiles pictures;  ///< Complete once `scene` is read.
  const internal::Scene scene;
  const internal::Shot still;
  const std::string json;
  const internal::ShotUpdater updater;
  const internal::RendererPool renderers;
};

void refuseBadStep(const internal::World& world, const Step& step, double radius);

/// Checks the step, and takes it.
internal::Move takeStep(const internal::World& world, const internal::Shot& shot, const Step& step,
                        double radius);

inline FullPose fullPoseOf(const internal::Pose& pose) {
  return {pose.position.x, pose.position.y, pose.heading, pose.z, pose.pitch};
}

}  // namespace gridcast::v1

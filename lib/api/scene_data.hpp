#pragma once

#include <list>
#include <mutex>

#include "engine/render/renderer.hpp"
#include "gridcast/gridcast.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::v1 {

/// A scene, with the renderers that no thread is using just now.
struct Scene::Data {
  Data(internal::Document&& document, const std::vector<Setting>& settings);

  /// Throws unless a camera can be there. `shot` must be the scene's still, but for its pose.
  void place(const FullPose& pose, internal::Shot& shot) const;

  void render(const internal::Shot& shot, const Planes& planes) const;
  [[nodiscard]] Image render(const internal::Shot& shot) const;

  /// Sets `shot` for a row. It is given the scene's still, or a shot that it set before.
  using Aim = std::function<void(std::size_t row, internal::Shot& shot)>;
  [[nodiscard]] bool renderRows(std::size_t rows, const Aim& aim, const Planes& planes,
                                const BatchOptions& options) const;

  const internal::Scene scene;
  const internal::Shot still;
  const std::string json;

 private:
  class BorrowedRenderer;

  mutable std::mutex mutex_;
  mutable std::list<internal::Renderer> idle_;
};

}  // namespace gridcast::v1

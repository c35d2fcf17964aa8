#pragma once

#include "base/json/writer.hpp"
#include "serve/http/site.hpp"
#include "serve/view/stage.hpp"

namespace gridcast::internal {

/// The page of `view`. Posting a ViewRequest to `frame` gives a line of JSON, then the picture, and
/// then the map.
class ViewSite final : public Site {
 public:
  /// Throws an Error if the scene is broken.
  ViewSite(SceneSource source, Simd simd, Threads threads)
      : live_(std::move(source), simd), simd_(simd), threads_(threads) {}

  std::optional<Content> get(const std::string& name) override;
  std::optional<Content> post(const std::string& name, std::string_view body) override;
  Edition edition() override { return {live_.edition()}; }

 private:
  /// Where a request leaves the camera.
  struct Outcome {
    Shot shot;
    std::optional<int> frameIndex;  ///< If the shot is a frame of the path.
    std::string note;
    std::optional<Cell> door;
  };

  [[nodiscard]] Outcome follow(const ViewRequest& request) const;
  [[nodiscard]] Json describe(const ViewRequest& request, const Outcome& outcome) const;
  [[nodiscard]] Json describePath(const Outcome& outcome) const;

  LiveScene live_;
  std::optional<Stage> stage_;
  Simd simd_;
  Threads threads_;
};

}  // namespace gridcast::internal

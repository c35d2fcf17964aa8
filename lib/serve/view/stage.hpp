#pragma once

#include "frames/output/frame_encoder.hpp"
#include "serve/view/map_panel.hpp"
#include "serve/view/view_request.hpp"

namespace gridcast::internal {

/// One reading of the scene with the path that the page has chosen, and the means to draw them.
class Stage {
 public:
  /// Without a `draft`, the path is the scene's.
  Stage(std::shared_ptr<const Scene> scene, const Node& draft, Simd simd, Threads threads);

  [[nodiscard]] bool isOf(const Scene& scene, const Node& draft) const;

  /// Null if the scene has none, or the draft is not valid.
  [[nodiscard]] const CameraPath* path() const;

  /// Why the draft is not valid, or else its warnings.
  [[nodiscard]] const Warnings& remarksOnDraft() const { return remarks_; }

  [[nodiscard]] MapPanel& map() { return *map_; }

  /// The pixels that `render` writes to a picture of that channel. They last until the next call.
  [[nodiscard]] std::string_view picture(const Shot& shot, Channel channel, Packing packing);

 private:
  std::shared_ptr<const Scene> scene_;
  std::string draftText_;
  bool hasDraft_;
  std::optional<CameraPath> draft_;
  Warnings remarks_;
  std::optional<MapPanel> map_;
  FrameEncoder encoder_;
  std::string picture_;
};

}  // namespace gridcast::internal

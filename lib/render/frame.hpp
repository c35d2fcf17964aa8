#pragma once

#include <span>
#include <vector>

#include "render/camera.hpp"
#include "render/span.hpp"

namespace gridcast::internal {

struct Column {
  Vec2 perDepth;    ///< How far the column's ray moves for each unit of depth.
  Vec2 perColumn;   ///< How far the next column's ray lies beside it, at depth 1.
  int first = 0;    ///< Index of the first opaque span. Together they cover each row once.
  int blended = 0;  ///< Index of the first blended span. These run from far to near.
  int end = 0;
};

/// What one picture shows, as a list of spans for each column. Colours, depth and labels are all
/// read from it. The world and the table must outlive it.
class Frame {
 public:
  Frame(const World& world, const RayTable& table, const Shot& shot);

  /// Casts another shot, in the same memory.
  void recast(const RayTable& table, const Shot& shot);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] Size size() const { return camera_.table().size(); }
  [[nodiscard]] const Column& column(int x) const { return columns_[x]; }

  [[nodiscard]] std::span<const Span> opaqueSpans(int x) const {
    return {spans_.data() + columns_[x].first, spans_.data() + columns_[x].blended};
  }
  [[nodiscard]] std::span<const Span> blendedSpans(int x) const {
    return {spans_.data() + columns_[x].blended, spans_.data() + columns_[x].end};
  }

 private:
  const World* world_;
  Camera camera_;
  std::vector<Column> columns_;
  std::vector<Span> spans_;
};

}  // namespace gridcast::internal

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/system/threads.hpp"
#include "engine/render/band.hpp"
#include "engine/render/camera.hpp"
#include "engine/render/span.hpp"

namespace gridcast::internal {

struct Column {
  Vec2 perDepth;    ///< How far the column's ray moves for each unit of depth.
  Vec2 perColumn;   ///< How far the next column's ray lies beside it, at depth 1.
  int first = 0;    ///< The first opaque span in its section. Together they cover each row once.
  int blended = 0;  ///< The first blended span. These run from far to near.
  int end = 0;
};

/// What one picture shows, as a list of spans for each column. Colours, depth and labels are all
/// read from it. The world and the table must outlive it.
class Frame {
 public:
  Frame(const World& world, const RayTable& table, const Shot& shot, const Threads& threads);
  Frame(Frame&& other) noexcept;
  Frame& operator=(Frame&& other) noexcept;
  ~Frame();

  /// Casts another shot, in the same memory.
  void recast(const RayTable& table, const Shot& shot, const Threads& threads);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] Size size() const { return camera_.table().size(); }
  [[nodiscard]] const Column& column(int x) const { return columns_[x]; }

  [[nodiscard]] int sectionCount() const { return static_cast<int>(sections_.size()); }
  [[nodiscard]] Columns section(int i) const {
    return {i * kSectionWidth, std::min((i + 1) * kSectionWidth, size().width)};
  }

  [[nodiscard]] std::span<const Span> opaqueSpans(int x) const {
    return {spansNear(x) + columns_[x].first, spansNear(x) + columns_[x].blended};
  }
  [[nodiscard]] std::span<const Span> blendedSpans(int x) const {
    return {spansNear(x) + columns_[x].blended, spansNear(x) + columns_[x].end};
  }

 private:
  struct Worker;

  [[nodiscard]] const Span* spansNear(int x) const { return sections_[x / kSectionWidth].data(); }

  const World* world_;
  Camera camera_;
  std::vector<Column> columns_;
  std::vector<std::vector<Span>> sections_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace gridcast::internal

#pragma once

#include <span>
#include <vector>

#include "engine/render/renderer.hpp"

namespace gridcast::internal {

/// What a pixel shows, as the planes of a renderer say it.
struct Surface {
  std::int32_t id = -1;
  SurfaceKind kind = SurfaceKind::Sky;
  Face face = Face::Top;

  friend constexpr bool operator==(const Surface&, const Surface&) = default;
};

/// Neighbouring pixels of a row that show one surface.
struct SurfaceRun {
  Columns columns;
  Surface surface;
};

/// The surfaces of a whole picture, as runs. There are about a hundred times fewer of those than
/// pixels.
class SurfaceRuns {
 public:
  /// Of the shot that the renderer is aimed at.
  explicit SurfaceRuns(const Renderer& renderer);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::span<const SurfaceRun> all() const { return runs_; }

  /// From left to right, and without gaps.
  [[nodiscard]] std::span<const SurfaceRun> row(int y) const {
    return all().subspan(rowStarts_[y], rowStarts_[y + 1] - rowStarts_[y]);
  }
  [[nodiscard]] Surface at(int x, int y) const;

 private:
  void addRow(const Planes& planes, int y, std::span<std::uint8_t> scratch);

  Size size_;
  std::vector<SurfaceRun> runs_;
  std::vector<std::size_t> rowStarts_{0};
};

}  // namespace gridcast::internal

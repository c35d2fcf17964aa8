#include "testing/explain/surface_runs.hpp"

#include <algorithm>

namespace gridcast::internal {

SurfaceRuns::SurfaceRuns(const Renderer& renderer) : size_(renderer.size()) {
  // One band at a time, so that the planes stay in cache.
  const Size band{size_.width, std::min(kBandRows, size_.height)};
  Raster<SurfaceKind> kinds(band);
  Raster<std::int32_t> ids(band);
  Raster<Face> faces(band);
  Planes planes{.labels = planeOf(kinds), .ids = planeOf(ids), .faces = planeOf(faces)};
  std::vector<std::uint8_t> ends(size_.width);
  Buffer scratch;
  for (int top = 0; top < size_.height; top += band.height) {
    const Rows rows{top, std::min(top + band.height, size_.height)};
    planes.labels.top = planes.ids.top = planes.faces.top = top;
    renderer.fill(rows, planes, scratch);
    for (int y = rows.top; y < rows.bottom; ++y) addRow(planes, y, ends);
  }
}

void SurfaceRuns::addRow(const Planes& planes, int y, std::span<std::uint8_t> scratch) {
  const SurfaceKind* kinds = planes.labels.row(y);
  const std::int32_t* ids = planes.ids.row(y);
  const Face* faces = planes.faces.row(y);
  const int width = size_.width;
  // A loop without branches, which the compiler vectorises, marks the last pixel of each run.
  const auto unlike = [](auto a, auto b) -> std::uint8_t { return a == b ? 0 : 1; };
  std::uint8_t* __restrict isLast = scratch.data();
  for (int x = 0; x + 1 < width; ++x) {
    isLast[x] = unlike(ids[x], ids[x + 1]) | unlike(kinds[x], kinds[x + 1]) |
                unlike(faces[x], faces[x + 1]);
  }
  isLast[width - 1] = 1;
  for (int left = 0; left < width; left = runs_.back().columns.right) {
    const auto last = static_cast<int>(memoryOf(scratch).find('\1', left));
    runs_.push_back({{left, last + 1}, {ids[left], kinds[left], faces[left]}});
  }
  rowStarts_.push_back(runs_.size());
}

Surface SurfaceRuns::at(int x, int y) const {
  const std::span<const SurfaceRun> runs = row(y);
  return std::partition_point(runs.begin(), runs.end(),
                              [x](const SurfaceRun& run) { return run.columns.right <= x; })
      ->surface;
}

}  // namespace gridcast::internal

#include "engine/render/surface_planes.hpp"

#include <limits>
#include <optional>

#include "engine/render/reference_painter.hpp"

namespace gridcast::internal {
namespace {

class SurfaceWriter {
 public:
  SurfaceWriter(const Frame& frame, const Planes& planes)
      : frame_(frame),
        camera_(frame.camera()),
        factor_(camera_.table().lens().supersample),
        planes_(planes) {}

  void fillColumn(int x, Rows band) {
    const int column = subsample(x);
    trueDepthPerDepth_ = trueDepthPerDepth(frame_, column);
    for (const Span& span : frame_.opaqueSpans(column)) {
      record(span, x, intersect(band, outputRows(span)));
    }
    for (const Span& span : frame_.blendedSpans(column)) {
      const Rows rows = intersect(band, outputRows(span));
      for (int y = rows.top; y < rows.bottom; ++y) {
        if (reference::texelOf(frame_, span, column, subsample(y)).a >= 128)
          record(span, x, {y, y + 1});
      }
    }
  }

 private:
  [[nodiscard]] int subsample(int pixel) const { return pixel * factor_ + factor_ / 2; }

  /// The rows of the picture whose subsample lies in the span.
  [[nodiscard]] Rows outputRows(const Span& span) const {
    const int rounding = factor_ - 1 - factor_ / 2;
    return {(span.rows.top + rounding) / factor_, (span.rows.bottom + rounding) / factor_};
  }

  template <class T>
  static void fill(const Plane<T>& plane, int x, Rows rows, T value) {
    if (!plane) return;
    T* const column = plane.row(rows.top) + x;
    const std::size_t stride = plane.stride;
    for (int y = 0; y < rows.count(); ++y) column[y * stride] = value;
  }

  void record(const Span& span, int x, Rows rows) {
    if (rows.empty()) return;
    fill(planes_.labels, x, rows, span.kind);
    fill(planes_.faces, x, rows, span.face);
    if (planes_.ids && span.isLevel() && span.kind != SurfaceKind::Wall) {
      recordCells(span, x, rows);
    } else {
      fill<std::int32_t>(planes_.ids, x, rows, span.id);
    }
    if (planes_.depth) recordDepth(span, x, rows);
  }

  void recordDepth(const Span& span, int x, Rows rows) {
    if (span.kind == SurfaceKind::Sky)
      return fill(planes_.depth, x, rows, std::numeric_limits<float>::infinity());
    if (!span.isLevel()) return fill(planes_.depth, x, rows, trueDepthOf(span.depth));
    const double drop = dropTo(span);
    for (int y = rows.top; y < rows.bottom; ++y) {
      // A row on the horizon shows the point that rounding gives it, as its colour and its id do.
      const double below = camera_.belowHorizon(subsample(y));
      planes_.depth.row(y)[x] =
          trueDepthOf(std::abs(drop / (below == 0 ? Camera::kEdgeRounding : below)));
    }
  }

  [[nodiscard]] float trueDepthOf(double depth) const {
    return toDepth(depth * trueDepthPerDepth_);
  }

  /// A column crosses a level along a straight line, so two rows that show one cell have only that
  /// cell between them.
  void recordCells(const Span& span, int x, Rows rows) {
    const std::optional<Cell> first = cellAt(span, x, rows.top);
    if (rows.count() == 1 || (first && first == cellAt(span, x, rows.bottom - 1)))
      return fill<std::int32_t>(planes_.ids, x, rows, first ? frame_.world().idOf(*first) : -1);
    const int middle = rows.top + rows.count() / 2;
    recordCells(span, x, {rows.top, middle});
    recordCells(span, x, {middle, rows.bottom});
  }

  [[nodiscard]] double dropTo(const Span& level) const {
    return (camera_.pose().z - level.height) * camera_.scale();
  }

  /// A point on a grid line goes to the same cell as the span's edges give it to.
  [[nodiscard]] std::optional<Cell> cellAt(const Span& level, int x, int y) const {
    const double depth =
        dropTo(level) / (camera_.belowHorizon(subsample(y)) + Camera::kEdgeRounding);
    if (!std::isfinite(depth)) return std::nullopt;
    return frame_.world().cellAt(camera_.pose().position +
                                 frame_.column(subsample(x)).perDepth * depth);
  }

  const Frame& frame_;
  const Camera& camera_;
  int factor_;
  Planes planes_;
  double trueDepthPerDepth_ = 1;
};

}  // namespace

void fillSurfacePlanes(const Frame& frame, Rows rows, const Planes& planes) {
  const int width = frame.camera().table().lens().resolution.width;
  SurfaceWriter writer(frame, planes);
  // Columns are walked in bands, so that their neighbours find the same rows in cache.
  for (int top = rows.top; top < rows.bottom; top += kBandRows) {
    for (int x = 0; x < width; ++x)
      writer.fillColumn(x, {top, std::min(top + kBandRows, rows.bottom)});
  }
}

}  // namespace gridcast::internal

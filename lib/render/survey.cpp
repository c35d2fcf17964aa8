#include "render/survey.hpp"

#include <limits>

#include "render/reference_painter.hpp"
#include "render/sampling.hpp"

namespace gridcast::internal {
namespace {

class Surveyor {
 public:
  Surveyor(const Frame& frame, const Planes& planes)
      : frame_(frame),
        camera_(frame.camera()),
        factor_(camera_.table().lens().supersample),
        planes_(planes) {}

  void survey(int x, Rows band) {
    const int column = subsample(x);
    const Vec2 perDepth = frame_.column(column).perDepth;
    // The outermost ray of a view a hair under 180 degrees can round to square-on, or beyond.
    trueDepthPerDepth_ = camera_.table().isCylinder()
                             ? length(perDepth)
                             : std::max(0.0, dot(perDepth, camera_.forward()));
    for (const Span& span : frame_.opaqueSpans(column)) {
      const Rows rows = intersect(band, outputRows(span));
      for (int y = rows.top; y < rows.bottom; ++y) record(span, x, y);
    }
    for (const Span& span : frame_.blendedSpans(column)) {
      const Rows rows = intersect(band, outputRows(span));
      for (int y = rows.top; y < rows.bottom; ++y) {
        if (reference::colorOf(frame_, span, column, subsample(y)).a >= 128) record(span, x, y);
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

  void record(const Span& span, int x, int y) {
    double depth = span.depth;
    std::int32_t id = span.id;
    if (span.isLevel()) {
      const double drop = (camera_.pose().z - span.height) * camera_.scale();
      const double below = camera_.belowHorizon(subsample(y));
      depth = below == 0 ? std::numeric_limits<double>::infinity() : std::abs(drop / below);
      // A point on a grid line goes to the same cell as the span's edges give it to.
      if (planes_.ids && span.kind != SurfaceKind::Wall)
        id = cellAt(x, drop / (below + Camera::kEdgeRounding));
    }
    if (planes_.depth)
      planes_.depth.row(y)[x] =
          static_cast<float>(std::isinf(depth) ? depth : depth * trueDepthPerDepth_);
    if (planes_.labels) planes_.labels.row(y)[x] = span.kind;
    if (planes_.ids) planes_.ids.row(y)[x] = id;
    if (planes_.faces) planes_.faces.row(y)[x] = span.face;
  }

  [[nodiscard]] std::int32_t cellAt(int x, double depth) const {
    if (!std::isfinite(depth)) return -1;
    const Vec2 point = camera_.pose().position + frame_.column(subsample(x)).perDepth * depth;
    return frame_.world().idOf(frame_.world().cellAt(point));
  }

  const Frame& frame_;
  const Camera& camera_;
  int factor_;
  Planes planes_;
  double trueDepthPerDepth_ = 1;
};

}  // namespace

void survey(const Frame& frame, Rows rows, const Planes& planes) {
  const int width = frame.camera().table().lens().resolution.width;
  Surveyor surveyor(frame, planes);
  // Columns are walked in bands, so that their neighbours find the same rows in cache.
  for (int top = rows.top; top < rows.bottom; top += kBandRows) {
    for (int x = 0; x < width; ++x)
      surveyor.survey(x, {top, std::min(top + kBandRows, rows.bottom)});
  }
}

}  // namespace gridcast::internal

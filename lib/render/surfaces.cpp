#include "render/surfaces.hpp"

#include <array>
#include <limits>

#include "core/hash.hpp"
#include "render/reference_painter.hpp"
#include "render/sampling.hpp"

namespace gridcast {
namespace {

class Surveyor {
 public:
  Surveyor(const Frame& frame, Surfaces& surfaces)
      : frame_(frame),
        camera_(frame.camera()),
        factor_(camera_.table().lens().supersample),
        surfaces_(surfaces) {}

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

  [[nodiscard]] Rows outputRows(const Span& span) const {
    const int rounding = factor_ - 1 - factor_ / 2;
    return {(span.rows.top + rounding) / factor_, (span.rows.bottom + rounding) / factor_};
  }

  void record(const Span& span, int x, int y) {
    double depth = span.depth;
    std::int32_t id = span.id;
    if (span.level) {
      const double drop = (camera_.pose().z - span.height) * camera_.scale();
      const double below = camera_.belowHorizon(subsample(y));
      depth = below == 0 ? std::numeric_limits<double>::infinity() : std::abs(drop / below);
      // A point on a grid line goes to the same cell as the span's edges give it to.
      if (span.kind != SurfaceKind::Wall) id = cellAt(x, drop / (below + Camera::kEdgeRounding));
    }
    surfaces_.depth.at(x, y) =
        static_cast<float>(std::isinf(depth) ? depth : depth * trueDepthPerDepth_);
    surfaces_.kinds.at(x, y) = span.kind;
    surfaces_.faces.at(x, y) = span.face;
    surfaces_.ids.at(x, y) = id;
  }

  [[nodiscard]] std::int32_t cellAt(int x, double depth) const {
    if (!std::isfinite(depth)) return -1;
    const Vec2 point = camera_.pose().position + frame_.column(subsample(x)).perDepth * depth;
    return frame_.world().idOf(frame_.world().cellAt(point));
  }

  const Frame& frame_;
  const Camera& camera_;
  int factor_;
  Surfaces& surfaces_;
  double trueDepthPerDepth_ = 1;
};

}  // namespace

void surveySurfaces(const Frame& frame, Surfaces& surfaces) {
  const Size size = frame.camera().table().lens().resolution;
  if (surfaces.depth.size() != size) {
    surfaces = {Raster<float>(size), Raster<SurfaceKind>(size), Raster<Face>(size),
                Raster<std::int32_t>(size)};
  }
  Surveyor surveyor(frame, surfaces);
  // Columns are walked in bands, so that their neighbours find the same rows in cache.
  for (int top = 0; top < size.height; top += kBandRows) {
    for (int x = 0; x < size.width; ++x) {
      surveyor.survey(x, {top, std::min(top + kBandRows, size.height)});
    }
  }
}

Bitmap depthPicture(const Surfaces& surfaces, double wallHeight) {
  // One scale for all frames, or a video of them would flicker.
  const double midGrey = 4 * wallHeight;
  return generateBitmap(surfaces.depth.size(), [&](int x, int y) {
    return shaded(kWhite, midGrey / (midGrey + static_cast<double>(surfaces.depth.at(x, y))));
  });
}

Bitmap labelPicture(const Surfaces& surfaces) {
  constexpr std::array<Color, 6> kPalette{
      {{86, 180, 233}, {0, 158, 115}, {0, 90, 150}, {230, 159, 0}, {200, 60, 40}, {240, 228, 66}}};
  return generateBitmap(surfaces.kinds.size(), [&](int x, int y) {
    return kPalette[static_cast<std::size_t>(surfaces.kinds.at(x, y))];
  });
}

Bitmap idPicture(const Surfaces& surfaces) {
  return generateBitmap(surfaces.ids.size(), [&](int x, int y) {
    if (surfaces.ids.at(x, y) < 0) return kBlack;
    const std::uint64_t bits =
        hashAt(0, surfaces.ids.at(x, y), static_cast<int>(surfaces.kinds.at(x, y)));
    const auto channel = [bits](int shift) {
      return static_cast<std::uint8_t>(48 + (bits >> shift) % 208);
    };
    return Color{channel(0), channel(16), channel(32)};
  });
}

}  // namespace gridcast

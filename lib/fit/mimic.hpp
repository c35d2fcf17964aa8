#pragma once

#include "base/core/trig.hpp"
#include "engine/geometry/geometry.hpp"
#include "fit/observation.hpp"

namespace gridcast::internal::fit {

/// A small raycaster that draws as a guess says, faults included, so that the real painters need no
/// code for faults. It draws the nearest wall of a column, with a floor and a ceiling, and any
/// pixel can be asked for alone.
class Mimic {
 public:
  /// What a column's ray meets.
  struct WallHit {
    double depth = 0;  ///< 0 if it meets nothing.
    double distance = 0;
    double u = 0;
    double base = 0;
    double top = 0;
    Face face = Face::North;
    Cell cell;
    TextureId texture = kNoTexture;
    Vec2 perDepth;  ///< Along the floor, in cells.
  };

  /// All that the pixels of a column have in common.
  struct Slice {
    WallHit hit;
    Rows rows;
    bool isClipped = false;
    const Texture* texture = nullptr;
    int texelColumn = 0;
    double vAtHorizon = 0;
    double vPerRow = 0;
    double wallRange = 0;  ///< What the fog goes by.
    double levelRangePerDepth = 1;
    int fog = 0;
  };

  /// Before gain and fog.
  struct Texel {
    Color color;
    Facet facet = Facet::Other;
    double range = 0;                  ///< What the fog goes by.
    const Texture* texture = nullptr;  ///< None for a plain colour.
    Cell place;
  };

  /// Both must outlive it.
  Mimic(const Observation& observed, const Guess& guess);

  /// False if the camera is in a wall or off the map. Then nothing else may be asked.
  [[nodiscard]] bool canSee() const { return canSee_; }
  [[nodiscard]] Vec2 position() const { return origin_; }
  [[nodiscard]] double heading() const { return angleOf(forward_); }
  [[nodiscard]] double wallScale() const { return scale_; }

  [[nodiscard]] WallHit cast(int x) const;
  [[nodiscard]] Slice slice(int x) const;
  [[nodiscard]] Texel texelAt(const Slice& slice, int y) const;
  [[nodiscard]] Color colorOf(const Slice& slice, const Texel& texel) const;
  [[nodiscard]] Bitmap draw() const;

 private:
  [[nodiscard]] double depthOf(double distance, double cosine) const;
  [[nodiscard]] Texel levelAt(const Slice& slice, double belowHorizon) const;

  const Observation& observed_;
  const World& world_;
  const Conventions& conventions_;
  const Faults& faults_;
  FogRange fogRange_;
  Geometry geometry_;
  bool isMapTurned_;
  Vec2 origin_;  ///< As the program has it, as is the next.
  Vec2 forward_;
  Cell start_;
  bool canSee_;
  double halfWidth_;
  double scale_;
  double horizon_;
};

}  // namespace gridcast::internal::fit

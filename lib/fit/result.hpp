#pragma once

#include <string>
#include <vector>
#include "base/core/error.hpp"
#include "base/core/raster.hpp"
#include "fit/guess.hpp"

namespace gridcast::internal::fit {

enum class FaultId {
  NoFisheyeFix,
  FisheyeTwice,
  Mirrored,
  UpsideDown,
  FacesSwapped,
  UnclippedTexture,
  AxesSwapped,
  IntegerDistance,
  UnpaintedEdge,
  WallSeam,
  TextureOffByOne
};
constexpr Names<11> namesOf(FaultId /*tag*/) {
  return {"no-fisheye-fix", "fisheye-twice",     "mirrored",          "upside-down",
          "faces-swapped",  "unclipped-texture", "axes-swapped",      "integer-distance",
          "unpainted-edge", "wall-seam",         "texture-off-by-one"};
}

struct NamedFault {
  FaultId id;
  std::string advice;
  std::vector<Face> faces;
  std::int64_t pixels = 0;  ///< Those that are unexplained without it.
};

/// A choice that a correct program may make, and that no scene key copies.
enum class QuirkId { Blocks, FogByRayLength, RoundedColumns, ShadedSprites, BlendedEdges };
constexpr Names<5> namesOf(QuirkId /*tag*/) {
  return {"blocks", "fog-by-ray-length", "rounded-columns", "shaded-sprites", "blended-edges"};
}

struct NamedQuirk {
  QuirkId id;
  std::string note;
};

struct FovRange {
  int least;
  int most;
};

/// How far a view that is not explained was understood.
struct Settled {
  bool outline = false;  ///< Without it, nothing else is.
  std::optional<FovRange> fov;
  std::vector<Facet> matching;  ///< By their colours, as is the next.
  std::vector<Facet> differing;
};

/// A connected part of the screenshot that nothing explains.
struct UnexplainedArea {
  Rect box;
  std::int64_t pixels = 0;
};

/// What a fit found. Pixels are counted at a shift of 1, and at `tolerance`.
struct FitResult {
  bool isExplained = false;
  std::vector<NamedFault> faults;      ///< None unless nearly all is explained.
  std::vector<UnexplainedArea> areas;  ///< In the whole screenshot. With any, it is not explained.
  std::vector<NamedQuirk> quirks;
  std::optional<Settled> settled;      ///< If more is unexplained than small areas.
  std::vector<std::string> remarks;    ///< On what is unexplained.
  std::vector<std::string> unsettled;  ///< What this view cannot show, and which would.
  std::int64_t pixels = 0;             ///< All but the ignored.
  std::int64_t pixelsBefore = 0;
  std::int64_t pixelsAfter = 0;
  int tolerance = 0;

  /// A merge patch on the scene, as keys and JSON.
  std::vector<std::pair<std::string, std::string>> settings;
  Warnings warnings;  ///< About the scene.
  Bitmap sheet;       ///< The screenshot, the fitted scene, and what is unexplained.
};

}  // namespace gridcast::internal::fit

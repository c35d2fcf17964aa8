#pragma once

#include "compare/compare.hpp"
#include "fit/evidence.hpp"

namespace gridcast::internal::fit {

/// A picture, and where it fails to explain the screenshot.
struct Trial {
  Bitmap drawn;
  Raster<std::uint8_t> misses;
  std::int64_t missed = 0;
};

/// Lines along one edge that hold a single colour, whatever the program drew.
struct BlankEdge {
  Face side;
  Rect area;
  Color color;
};

/// Holds whole pictures to the screenshot.
class Jury {
 public:
  Jury(const Evidence& evidence, CompareLimits limits, Simd simd)
      : evidence_(evidence),
        screenshot_(toImage(evidence.screenshot)),
        limits_(std::move(limits)),
        simd_(simd) {}

  [[nodiscard]] int tolerance() const { return limits_.tolerance.value_or(0); }

  /// What is transparent in the picture is taken to be right. `limits` replace the usual ones.
  [[nodiscard]] Trial judge(Bitmap drawn, const CompareLimits& limits = {}) const;
  [[nodiscard]] Trial judge(const Guess& guess) const;

  /// Whether, where the two differ, the first is right and the second wrong by too many pixels for
  /// chance.
  [[nodiscard]] bool isClearlyBetter(const Trial& better, const Trial& worse) const;
  [[nodiscard]] bool isAboutAsGood(const Trial& trial, const Trial& best) const {
    return trial.missed <= best.missed + best.missed / 200 + fewestThatCount();
  }
  [[nodiscard]] bool lookAlike(const Bitmap& a, const Bitmap& b) const;

  /// Whether a guess draws so little, as in a black picture, that it could hardly have been wrong.
  [[nodiscard]] bool isTooPlain(const Guess& guess) const;

  /// Whether much of a picture would miss if it were a few pixels out of place, either way.
  [[nodiscard]] bool hasFineDetail(const Bitmap& picture) const;

  /// Those of a trial's misses that have the colour of a texel next to the guess's, as comes of
  /// arithmetic that is a little different.
  [[nodiscard]] Raster<std::uint8_t> findNearMisses(const Trial& trial, const Guess& guess) const;

  /// Those of the screenshot that the guess does not draw.
  [[nodiscard]] std::vector<BlankEdge> findBlankEdges(const Guess& guess) const;

  /// From now on, every picture is judged with these edges.
  void leaveBlank(std::vector<BlankEdge> edges) { blankEdges_ = std::move(edges); }

 private:
  [[nodiscard]] bool differ(Color a, Color b) const;
  [[nodiscard]] std::int64_t fewestThatCount() const;
  [[nodiscard]] std::optional<Color> blankColorOf(Rect line, const Bitmap& drawn) const;

  const Evidence& evidence_;
  Image screenshot_;
  CompareLimits limits_;
  Simd simd_;
  std::vector<BlankEdge> blankEdges_;
};

}  // namespace gridcast::internal::fit

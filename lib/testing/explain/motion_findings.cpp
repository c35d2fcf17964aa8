#include "testing/explain/motion_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace gridcast::internal {
namespace {

Cell reversed(Cell offset) { return {-offset.x, -offset.y}; }
int lengthOf(Cell offset) { return std::abs(offset.x) + std::abs(offset.y); }

/// 0, 1, -1, 2, -2 and so on.
int outwards(int index) { return index % 2 == 0 ? -index / 2 : (index + 1) / 2; }

/// Tests the hypothesis that each pixel is the golden's at `sourceOf(cell)`, where that is in view.
template <class SourceOf>
std::optional<int> noiseLeftByMotion(const ComparedPixels& pixels, SourceOf sourceOf) {
  Residual residual(pixels.allowedNoise());
  const bool holds = pixels.probeAll([&](Cell at) {
    const Cell source = sourceOf(at);
    const Rgba now = pixels.actual(at);
    return !pixels.contains(source) || residual.add(rgbaDistance(pixels.golden(at), now),
                                                    rgbaDistance(pixels.golden(source), now));
  });
  return holds ? residual.noise() : std::nullopt;
}

/// Tries every offset, on one changed pixel near the centre first, then on the probes and then on
/// the whole picture. The best leaves the least noise. Of exact ones, as in a pattern that repeats,
/// it is the shortest.
class OffsetSearch {
 public:
  explicit OffsetSearch(const ComparedPixels& pixels)
      : pixels_(pixels),
        allowed_(pixels.allowedNoise()),
        stepsLeft_(kMostPasses * std::max<std::int64_t>(pixels.size().area(), kLeastArea)) {}

  std::optional<Finding> find() {
    const std::span<const Cell> changed = pixels_.changedProbes();
    if (changed.empty()) return std::nullopt;
    const Cell anchor = *std::max_element(changed.begin(), changed.end(), [&](Cell a, Cell b) {
      return offsetsAround(a).area() < offsetsAround(b).area();
    });
    const Size range = offsetsAround(anchor);
    for (int row = 0; row < range.height && stepsLeft_ > 0; ++row)
      searchRow(anchor, outwards(row), range.width);
    // Only an exact match is safe from a better one among the offsets that were not reached.
    if (!best_ || isTied_ || (stepsLeft_ <= 0 && allowed_ > 0)) return std::nullopt;
    return findingWithNoise(FindingKind::Moved,
                            fmt::format("the whole picture moved by ({}, {})", best_->x, best_->y),
                            allowed_);
  }

 private:
  static constexpr int kMostPasses = 16;
  static constexpr int kLeastArea = 1 << 14;

  /// How many offsets on each axis keep both the source and the destination of a pixel in view.
  [[nodiscard]] Size offsetsAround(Cell at) const {
    const auto [width, height] = pixels_.size();
    return {2 * std::min(at.x, width - 1 - at.x) + 1, 2 * std::min(at.y, height - 1 - at.y) + 1};
  }

  [[nodiscard]] bool isOutdone(Cell offset) const {
    return best_ && allowed_ == 0 && lengthOf(offset) > lengthOf(*best_);
  }

  void searchRow(Cell anchor, int dy, int count) {
    const Rgba carried = pixels_.golden(anchor);
    for (int column = 0; column < count; ++column) {
      const Cell offset{outwards(column), dy};
      if (isOutdone(offset)) return;
      const Cell destination = anchor + offset;
      if (rgbaDistance(carried, pixels_.actual(destination)) > allowed_ * kOneLevel &&
          pixels_.contains(destination))
        continue;
      if (stepsLeft_ <= 0) return;
      if (fitsAround(anchor, offset) && fitsProbes(offset)) consider(offset);
    }
  }

  /// For the golden's pixel at `source`. There is none if either end is out of view or ignored.
  int errorOf(Cell source, Cell offset) {
    --stepsLeft_;
    if (!pixels_.contains(source) || !pixels_.contains(source + offset)) return 0;
    return rgbaDistance(pixels_.golden(source), pixels_.actual(source + offset));
  }

  /// Both what left a pixel and what came to it.
  bool fitsAround(Cell at, Cell offset) {
    return errorOf(at + reversed(offset), offset) <= allowed_ * kOneLevel &&
           errorOf(at, offset) <= allowed_ * kOneLevel;
  }

  bool fitsProbes(Cell offset) {
    const std::span<const Cell> probes = pixels_.probes();
    return std::all_of(probes.begin(), probes.end(),
                       [&](Cell at) { return fitsAround(at, offset); });
  }

  /// Any offset fits a flat area, and an object near a border can leave the view or come into it.
  /// So the evidence is changed pixels whose source and destination are both in view. They must
  /// have two colours, since one edge that moved says nothing of the rest.
  [[nodiscard]] bool hasEvidence(Cell offset) const {
    constexpr int kLeastPixels = 16;
    const int clear = pixels_.allowedNoise() * kOneLevel;
    int count = 0;
    Rgba first{};
    bool hasTwoColors = false;
    return !pixels_.all([&](Cell at) {
      const Rgba now = pixels_.actual(at);
      if (rgbaDistance(pixels_.golden(at), now) <= clear || !pixels_.contains(at + offset) ||
          !pixels_.contains(at + reversed(offset)))
        return true;
      if (count++ == 0) first = now;
      hasTwoColors = hasTwoColors || rgbaDistance(first, now) > 2 * clear;
      return count < kLeastPixels || !hasTwoColors;
    });
  }

  void consider(Cell offset) {
    stepsLeft_ -= static_cast<std::int64_t>(pixels_.size().area());
    const std::optional<int> noise =
        noiseLeftByMotion(pixels_, [&](Cell at) { return at + reversed(offset); });
    if (!noise || *noise > allowed_ || !hasEvidence(offset)) return;
    isTied_ = best_ && *noise == allowed_ && (allowed_ > 0 || lengthOf(offset) == lengthOf(*best_));
    best_ = offset;
    allowed_ = *noise;
  }

  const ComparedPixels& pixels_;
  int allowed_;  ///< Once there is a best offset, the noise that it leaves.
  std::int64_t stepsLeft_;
  std::optional<Cell> best_;
  bool isTied_ = false;
};

}  // namespace

std::optional<Finding> findFlippedPicture(const ComparedPixels& pixels) {
  const Cell last{pixels.size().width - 1, pixels.size().height - 1};
  for (const bool isUpsideDown : {true, false}) {
    const auto mirrorOf = [&](Cell at) {
      return isUpsideDown ? Cell{at.x, last.y - at.y} : Cell{last.x - at.x, at.y};
    };
    // A symmetric picture would fit with any change that lies opposite an ignored area.
    const auto isEvidence = [&](Cell at) {
      return pixels.contains(mirrorOf(at)) &&
             rgbaDistance(pixels.golden(at), pixels.actual(at)) > pixels.allowedNoise() * kOneLevel;
    };
    const std::optional<int> noise = noiseLeftByMotion(pixels, mirrorOf);
    if (!noise || pixels.probeAll(std::not_fn(isEvidence))) continue;
    return findingWithNoise(FindingKind::Flipped,
                            isUpsideDown ? "the whole picture is the golden upside down"
                                         : "the whole picture is the golden mirrored left to right",
                            *noise);
  }
  return std::nullopt;
}

std::optional<Finding> findMovedPicture(const ComparedPixels& pixels) {
  return OffsetSearch(pixels).find();
}

}  // namespace gridcast::internal

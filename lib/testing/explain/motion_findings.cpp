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

struct MotionFit {
  std::optional<int> noise;  ///< None if the motion is refuted.
  Cell lastTried;            ///< The pixel that refuted it, if one did.
};

/// Tests the hypothesis that each pixel is the golden's at `sourceOf(cell)`, where that is in view.
template <class SourceOf>
MotionFit fitMotion(const ComparedPixels& pixels, SourceOf sourceOf) {
  Cell lastTried;
  Residual residual(pixels.allowedNoise());
  const bool holds = pixels.probeAll([&](Cell at) {
    lastTried = at;
    const Cell source = sourceOf(at);
    const Rgba now = pixels.actual(at);
    return !pixels.contains(source) || residual.add(rgbaDistance(pixels.golden(at), now),
                                                    rgbaDistance(pixels.golden(source), now));
  });
  return {holds ? residual.noise() : std::nullopt, lastTried};
}

/// Tries every offset, on one changed pixel near the centre first, then on the probes and then on
/// the whole picture. The best leaves the least noise. Of exact ones, as in a pattern that repeats,
/// it is the shortest.
class OffsetSearch {
 public:
  explicit OffsetSearch(const ComparedPixels& pixels)
      : pixels_(pixels),
        view_{0, 0, pixels.size().width, pixels.size().height},
        allowed_(pixels.allowedNoise()),
        stepsLeft_(kMostPasses * std::max<std::int64_t>(pixels.size().area(), kLeastArea)) {}

  std::optional<Finding> find() {
    const std::span<const Cell> changed = pixels_.changedProbes();
    if (changed.empty()) return std::nullopt;
    const Cell anchor = *std::max_element(changed.begin(), changed.end(), [&](Cell a, Cell b) {
      return offsetsAround(a).area() < offsetsAround(b).area();
    });
    search(anchor);
    if (!best_ || isTied_) return std::nullopt;
    // In a pattern that repeats, a longer offset can hide a fault in its wider border. So no other
    // may fit as well once that border is left out.
    const Cell offset = *best_;
    view_ = intersect(view_, {offset.x, offset.y, view_.width, view_.height});
    search(anchor);
    if (best_ != offset || isTied_ || stepsLeft_ <= 0) return std::nullopt;
    return findingWithNoise(FindingKind::Moved,
                            fmt::format("the whole picture moved by ({}, {})", offset.x, offset.y),
                            allowed_);
  }

 private:
  static constexpr int kMostPasses = 6;
  static constexpr int kLeastArea = 1 << 16;

  /// How many offsets on each axis keep both the source and the destination of a pixel in view.
  [[nodiscard]] Size offsetsAround(Cell at) const {
    const auto [width, height] = pixels_.size();
    return {2 * std::min(at.x, width - 1 - at.x) + 1, 2 * std::min(at.y, height - 1 - at.y) + 1};
  }

  [[nodiscard]] bool isOutdone(Cell offset) const {
    return best_ && allowed_ == 0 && lengthOf(offset) > lengthOf(*best_);
  }

  /// Whether a pixel of the actual picture counts.
  [[nodiscard]] bool isInView(Cell at) const {
    return Size{view_.width, view_.height}.contains(at.x - view_.x, at.y - view_.y) &&
           pixels_.contains(at);
  }

  void search(Cell anchor) {
    // An edge that moves changes a band as wide as its move, so the changes bound the offset too.
    const Rect bounds = pixels_.changedBounds();
    const int columns = std::min(offsetsAround(anchor).width, 2 * bounds.width + 1);
    const int rows = std::min(offsetsAround(anchor).height, 2 * bounds.height + 1);
    for (int row = 0; row < rows && stepsLeft_ > 0; ++row)
      searchRow(anchor, outwards(row), columns / 2);
  }

  void searchRow(Cell anchor, int dy, int farthest) {
    if (isOutdone({0, dy})) return;
    // Most offsets fail on one channel of the anchor. A transparent pixel has only its alpha.
    const Rgba carried = pixels_.golden(anchor);
    const int slack = allowed_ * kOneLevel;
    const auto keyOf = [isClear = carried[kAlpha] <= slack](const Rgba& pixel) {
      return isClear ? pixel[kAlpha] : pixel[1];
    };
    std::vector<int> candidates;
    for (int dx = -farthest; dx <= farthest; ++dx) {
      const Cell destination{anchor.x + dx, anchor.y + dy};
      if (std::abs(keyOf(pixels_.actual(destination)) - keyOf(carried)) <= slack ||
          !isInView(destination))
        candidates.push_back(dx);
    }
    // Short offsets first, since an exact one rules out all that are longer.
    const auto zero = std::lower_bound(candidates.begin(), candidates.end(), 0);
    std::reverse(candidates.begin(), zero);
    std::inplace_merge(candidates.begin(), zero, candidates.end(),
                       [](int a, int b) { return std::abs(a) < std::abs(b); });
    for (const int dx : candidates) {
      const Cell offset{dx, dy};
      if (stepsLeft_ <= 0 || isOutdone(offset)) return;
      if (offset != best_ && fitsAround(witness_, offset) && fitsProbes(offset)) consider(offset);
    }
  }

  /// For the golden's pixel at `source`. There is none if either end is out of view or ignored.
  int errorOf(Cell source, Cell offset) {
    --stepsLeft_;
    if (!pixels_.contains(source) || !isInView(source + offset)) return 0;
    return rgbaDistance(pixels_.golden(source), pixels_.actual(source + offset));
  }

  /// Both what left a pixel and what came to it.
  bool fitsAround(Cell at, Cell offset) {
    return errorOf(at + reversed(offset), offset) <= allowed_ * kOneLevel &&
           errorOf(at, offset) <= allowed_ * kOneLevel;
  }

  bool fitsProbes(Cell offset) {
    const std::span<const Cell> probes = pixels_.probes();
    const auto misfit = std::find_if(probes.begin(), probes.end(),
                                     [&](Cell at) { return !fitsAround(at, offset); });
    if (misfit != probes.end()) witness_ = *misfit;
    return misfit == probes.end();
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
      if (rgbaDistance(pixels_.golden(at), now) <= clear || !isInView(at) ||
          !isInView(at + offset) || !pixels_.contains(at + reversed(offset)))
        return true;
      if (count++ == 0) first = now;
      hasTwoColors = hasTwoColors || rgbaDistance(first, now) > 2 * clear;
      return count < kLeastPixels || !hasTwoColors;
    });
  }

  void consider(Cell offset) {
    stepsLeft_ -= static_cast<std::int64_t>(pixels_.size().area());
    const auto [noise, lastTried] = fitMotion(pixels_, [&](Cell at) {
      return isInView(at) ? at + reversed(offset) : Cell{-1, -1};
    });
    if (!noise) witness_ = lastTried;
    if (!noise || *noise > allowed_ || !hasEvidence(offset)) return;
    isTied_ = best_ && *noise == allowed_ && (allowed_ > 0 || lengthOf(offset) == lengthOf(*best_));
    best_ = offset;
    allowed_ = *noise;
  }

  const ComparedPixels& pixels_;
  Rect view_;
  int allowed_;  ///< Once there is a best offset, the noise that it leaves.
  std::int64_t stepsLeft_;
  std::optional<Cell> best_;
  bool isTied_ = false;
  Cell witness_;  ///< The pixel that last refuted an offset is the likeliest to refute the next.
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
    const std::optional<int> noise = fitMotion(pixels, mirrorOf).noise;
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

#include "testing/explain/picture_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace gridcast::internal {
namespace {

/// Three rows of a picture, with each colour as one number, so that the compiler can compare
/// several at once.
class ThreeRows {
 public:
  ThreeRows(const Bitmap& picture, int y)
      : above_(&picture.at(0, std::max(y - 1, 0))),
        middle_(&picture.at(0, y)),
        below_(&picture.at(0, std::min(y + 1, picture.height() - 1))) {}

  [[nodiscard]] std::uint32_t at(int x) const { return word(middle_ + x); }

  /// 1 if a column has the colour, and otherwise 0.
  [[nodiscard]] unsigned has(int x, std::uint32_t color) const {
    const auto matches = [&](const Color* row) { return word(row + x) == color ? 1U : 0U; };
    return matches(above_) | matches(middle_) | matches(below_);
  }

 private:
  static std::uint32_t word(const Color* color) {
    std::uint32_t value = 0;
    std::memcpy(&value, color, sizeof value);
    return value;
  }

  const Color* above_;
  const Color* middle_;
  const Color* below_;
};

/// What happened to the pairs of neighbouring pixels of which one or both changed.
struct Neighbourhood {
  std::int64_t stayedFlat = 0;
  std::int64_t stayedEdges = 0;
  std::int64_t broken = 0;     ///< Flat in one picture, and an edge in the other.
  std::int64_t roughened = 0;  ///< Flat in one picture only, as under noise.

  void add(int before, int after) {
    stayedFlat += static_cast<int>(std::max(before, after) == 0);
    stayedEdges += static_cast<int>(std::min(before, after) > kEdgeContrast);
    roughened += static_cast<int>((before == 0) != (after == 0));
    broken +=
        static_cast<int>(std::min(before, after) == 0 && std::max(before, after) > kEdgeContrast);
  }
};

/// "darker" or "lighter" with the mean amount, if nearly all of the change goes one way.
std::optional<std::pair<std::string_view, double>> brightnessShift(const PicturePair& pair) {
  std::int64_t sum = 0;
  std::int64_t absoluteSum = 0;
  std::int64_t samples = 0;
  for (std::size_t i = 0; i < pair.marks.values().size(); ++i) {
    if (pair.marks.values()[i] == 0) continue;
    const Color before = pair.golden.values()[i];
    const Color after = pair.actual.values()[i];
    sum += after.r + after.g + after.b - before.r - before.g - before.b;
    absoluteSum +=
        std::abs(after.r - before.r) + std::abs(after.g - before.g) + std::abs(after.b - before.b);
    samples += 3;
  }
  if (10 * std::abs(sum) <= 9 * absoluteSum) return std::nullopt;
  return std::pair(sum > 0 ? "lighter" : "darker",
                   static_cast<double>(std::abs(sum)) / static_cast<double>(samples));
}

}  // namespace

PicturePair::PicturePair(const Discrepancy& discrepancy)
    : golden(toBitmap(discrepancy.golden)),
      actual(toBitmap(discrepancy.actual)),
      marks(discrepancy.comparison.marks) {}

void PicturePair::findMoved(int y, std::span<std::uint8_t> moved) const {
  const ThreeRows before(golden, y);
  const ThreeRows after(actual, y);
  const std::uint8_t* changed = &marks.at(0, y);
  const auto hasMoved = [&](int left, int x, int right) {
    const auto isNear = [&](const ThreeRows& rows, std::uint32_t color) {
      return rows.has(left, color) | rows.has(x, color) | rows.has(right, color);
    };
    const unsigned differs = before.at(x) == after.at(x) ? 0 : 1;  // Not if only low bytes do.
    return static_cast<std::uint8_t>(changed[x] & differs & isNear(after, before.at(x)) &
                                     isNear(before, after.at(x)));
  };
  const int last = golden.width() - 1;
  std::uint8_t* __restrict out = moved.data();
  for (int x = 1; x < last; ++x) out[x] = hasMoved(x - 1, x, x + 1);
  out[0] = hasMoved(0, 0, std::min(1, last));
  out[last] = hasMoved(std::max(last - 1, 0), last, last);
}

int contrast(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

std::optional<Finding> findRecolouring(const PicturePair& pair) {
  Neighbourhood pairs;
  for (int y = 1; y < pair.golden.height() && pairs.broken == 0; ++y) {
    for (int x = 1; x < pair.golden.width(); ++x) {
      for (const Cell other : {Cell{x - 1, y}, Cell{x, y - 1}}) {
        if (!pair.hasChanged(x, y) && !pair.hasChanged(other.x, other.y)) continue;
        pairs.add(contrast(pair.golden.at(x, y), pair.golden.at(other.x, other.y)),
                  contrast(pair.actual.at(x, y), pair.actual.at(other.x, other.y)));
      }
    }
  }
  constexpr int kLeastPairs = 32;
  if (pairs.broken > 0 || pairs.roughened > pairs.stayedFlat ||
      std::min(pairs.stayedFlat, pairs.stayedEdges) < kLeastPairs)
    return std::nullopt;
  const std::string text = "surfaces changed colour";
  const auto shift = brightnessShift(pair);
  if (!shift) return Finding{FindingKind::Recoloured, text, text};
  const std::string topic = fmt::format("{}, and are {}", text, shift->first);
  return Finding{FindingKind::Recoloured,
                 fmt::format("{} by {:.1f} levels on average", topic, shift->second), topic};
}

}  // namespace gridcast::internal

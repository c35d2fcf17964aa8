#include "testing/explain/compared_pixels.hpp"

#include <fmt/format.h>

#include "base/core/hash.hpp"

namespace gridcast::internal {
namespace {

constexpr int kProbesOfEachKind = 256;

Cell scatteredIn(Rect area, int index) {
  const std::uint64_t bits = scramble(index);
  return {area.x + static_cast<int>((bits >> 32) % area.width),
          area.y + static_cast<int>((bits & UINT32_MAX) % area.height)};
}

/// The next changed pixel after each of some scattered places.
std::vector<Cell> someChangedPixels(const Comparison& comparison) {
  if (!comparison.bounds) return {};
  const Rect bounds = *comparison.bounds;
  std::vector<Cell> cells;
  for (int i = 0; i < kProbesOfEachKind; ++i) {
    // The top row is sure to have one.
    const Cell start = i == 0 ? Cell{bounds.x, bounds.y} : scatteredIn(bounds, i);
    const std::span rest(&comparison.marks.at(start.x, start.y), bounds.x + bounds.width - start.x);
    if (const std::size_t skipped = memoryOf(rest).find('\1'); skipped != std::string_view::npos)
      cells.push_back({start.x + static_cast<int>(skipped), start.y});
  }
  return cells;
}

}  // namespace

Finding findingWithNoise(FindingKind kind, const std::string& topic, int noise,
                         std::string_view detail) {
  const std::string rest =
      noise == 0 ? "" : ", apart from differences of up to " + counted(noise, "level");
  return {kind, fmt::format("{}{}{}", topic, detail, rest), topic};
}

ComparedPixels::ComparedPixels(const Discrepancy& discrepancy)
    : d_(discrepancy),
      golden_(d_.golden, d_.comparison.areTransparent),
      actual_(d_.actual, d_.comparison.areTransparent),
      region_(size(), d_.limits.ignore.value_or(std::vector<Rect>{})),
      probes_(someChangedPixels(d_.comparison)),
      changedProbes_(probes_.size()) {
  for (int i = 0; i < kProbesOfEachKind; ++i) {
    const Cell at = scatteredIn({0, 0, size().width, size().height}, kProbesOfEachKind + i);
    if (contains(at)) probes_.push_back(at);
  }
}

int ComparedPixels::allowedNoise() const {
  constexpr int kMostLevels = 8;  // Under a wider tolerance, too many hypotheses would hold.
  return std::min(std::clamp(tolerance(), kNoiseLevels, kMostLevels), largestChange() / 4);
}

}  // namespace gridcast::internal

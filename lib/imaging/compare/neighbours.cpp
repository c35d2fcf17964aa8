#include "imaging/compare/neighbours.hpp"

#include <algorithm>
#include <functional>
#include <span>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/compare/neighbours.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A row between those above and below it.
using ThreeRows = std::array<ChannelRow, 3>;

/// Sets the bytes of `moved` to 0 where the colour in `own` is none of the eight around it in
/// `other`, or is that of the same pixel there, as when only the low bytes of its samples changed.
template <std::size_t kChannels>
void keepNear(const ChannelRow own, const ThreeRows other, std::size_t width, std::uint8_t* moved) {
  const hn::ScalableTag<std::uint8_t> tag;
  const auto zero = hn::Zero(tag);
  for (std::size_t x = 0; x < width; x += hn::Lanes(tag)) {
    const auto candidates = hn::Load(tag, moved + x);
    if (hn::AllTrue(tag, candidates == zero)) continue;
    const auto unlike = [&](const ChannelRow& row, std::ptrdiff_t aside) HWY_ATTR {
      auto bits = zero;
      for (std::size_t c = 0; c < kChannels; ++c)
        bits = bits | (hn::Load(tag, own[c] + x) ^ hn::LoadU(tag, row[c] + x + aside));
      return bits;
    };
    auto least = hn::Min(unlike(other[0], 0), unlike(other[2], 0));
    for (const ChannelRow& row : other)
      least = hn::Min(least, hn::Min(unlike(row, -1), unlike(row, 1)));
    const auto isNear = hn::AndNot(unlike(other[1], 0) == zero, least == zero);
    hn::Store(hn::IfThenElseZero(isNear, candidates), tag, moved + x);
  }
}

void keepMoved(const ThreeRows& before, const ThreeRows& after, bool hasAlpha, std::size_t width,
               std::uint8_t* moved) {
  const auto keep = hasAlpha ? keepNear<4> : keepNear<3>;
  keep(before[1], after, width, moved);
  keep(after[1], before, width, moved);
}

using Bytes = hn::Vec<hn::ScalableTag<std::uint8_t>>;

HWY_INLINE Bytes contrastAt(const std::array<ChannelRow, 2>& rows, std::size_t x) {
  const hn::ScalableTag<std::uint8_t> tag;
  Bytes most = hn::Zero(tag);
  for (std::size_t c = 0; c < 3; ++c) {
    const Bytes a = hn::LoadU(tag, rows[0][c] + x);
    const Bytes b = hn::LoadU(tag, rows[1][c] + x);
    most = hn::Max(most, hn::Max(a, b) - hn::Min(a, b));
  }
  return most;
}

/// Each array has a row and the row of its neighbours. Only pairs with a mark count.
void addPairs(const std::array<ChannelRow, 2> before, const std::array<ChannelRow, 2> after,
              const std::uint8_t* marks, std::size_t width, PairCounts& total) {
  const hn::ScalableTag<std::uint8_t> tag;
  const Bytes zero = hn::Zero(tag);
  PairCounts counts = total;
  for (std::size_t x = 0; x < width; x += hn::Lanes(tag)) {
    const auto isMarked = hn::Load(tag, marks + x) != zero;
    if (hn::AllFalse(tag, isMarked)) continue;
    const auto count = [&](auto holds) HWY_ATTR {
      return static_cast<std::int64_t>(hn::CountTrue(tag, hn::And(isMarked, holds)));
    };
    const Bytes then = contrastAt(before, x);
    const Bytes now = contrastAt(after, x);
    const Bytes least = hn::Min(then, now);
    const Bytes most = hn::Max(then, now);
    const Bytes edge = hn::Set(tag, kEdgeContrast);
    counts.stayedFlat += count(most == zero);
    counts.stayedEdges += count(hn::SaturatedSub(least, edge) != zero);
    counts.broken += count(hn::And(least == zero, hn::SaturatedSub(most, edge) != zero));
    counts.roughened += count(hn::And(least == zero, most != zero));
  }
  total = counts;
}

/// By how much `high` exceeds `low` in the marked pixels where it does. The compiler vectorises
/// this.
int sumExcess(const std::uint8_t* high, const std::uint8_t* low, const std::uint8_t* marks,
              std::size_t width) {
  int sum = 0;
  for (std::size_t x = 0; x < width; ++x)
    sum += static_cast<std::uint8_t>((std::max(high[x], low[x]) - low[x]) & -marks[x]);
  return sum;
}

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

Neighbours::Neighbours(const Image& before, const Image& after, const Raster<std::uint8_t>& marks,
                       Simd simd)
    : before_(before, simd),
      after_(after, simd),
      marks_(marks),
      hasAlpha_(std::max(before.format(), after.format()) != PixelFormat::Rgb8),
      simd_(simd),
      rowMarks_(marks.width()) {
  std::fill_n(rowMarks_.data(), rowMarks_.size() + Buffer::kSlack, 0);
}

const std::uint8_t* Neighbours::findMoved(int y) {
  const auto around = [y](ChannelRows& rows) {
    return std::array{rows.at(y - 1), rows.at(y), rows.at(y + 1)};
  };
  std::copy_n(&marks_.at(0, y), marks_.width(), rowMarks_.data());
  GRIDCAST_DISPATCH(keepMoved, simd_)
  (around(before_), around(after_), hasAlpha_, rowMarks_.size(), rowMarks_.data());
  return rowMarks_.data();
}

void Neighbours::countPairs(int y, PairCounts& counts) {
  const auto leftOf = [](ChannelRow row) {
    for (const std::uint8_t*& channel : row) --channel;
    return row;
  };
  const ChannelRow before = before_.at(y);
  const ChannelRow after = after_.at(y);
  const auto add = [&](const ChannelRow& nextBefore, const ChannelRow& nextAfter,
                       const std::uint8_t* nextMarks) {
    const std::span marks = std::span(&marks_.at(0, y), marks_.width()).subspan(1);
    rowMarks_.data()[0] = 0;
    std::transform(marks.begin(), marks.end(), nextMarks, rowMarks_.data() + 1, std::bit_or());
    GRIDCAST_DISPATCH(addPairs, simd_)
    ({before, nextBefore}, {after, nextAfter}, rowMarks_.data(), rowMarks_.size(), counts);
  };
  add(leftOf(before), leftOf(after), &marks_.at(0, y));
  add(before_.at(y - 1), after_.at(y - 1), &marks_.at(0, y - 1) + 1);
}

void Neighbours::sumLevels(int y, LevelSums& sums) {
  const auto sum = GRIDCAST_DISPATCH(sumExcess, simd_);
  const ChannelRow before = before_.at(y);
  const ChannelRow after = after_.at(y);
  for (std::size_t c = 0; c < 3; ++c) {
    sums.gained += sum(after[c], before[c], &marks_.at(0, y), marks_.width());
    sums.lost += sum(before[c], after[c], &marks_.at(0, y), marks_.width());
  }
}

}  // namespace gridcast::internal
#endif

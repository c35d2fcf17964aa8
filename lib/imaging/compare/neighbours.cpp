#include "imaging/compare/neighbours.hpp"

#include <algorithm>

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

// The rest is plain loops without branches, which the compiler vectorises.

HWY_INLINE std::uint8_t contrastAt(const ChannelRow& a, const ChannelRow& b, std::size_t x) {
  std::uint8_t most = 0;
  for (std::size_t c = 0; c < 3; ++c)
    most = std::max<std::uint8_t>(most, std::max(a[c][x], b[c][x]) - std::min(a[c][x], b[c][x]));
  return most;
}

/// Each array has a row and the row of its neighbours.
void addPairs(const std::array<ChannelRow, 2> before, const std::array<ChannelRow, 2> after,
              const std::array<const std::uint8_t*, 2> marks, std::size_t width,
              PairCounts& counts) {
  // No row has more pixels than these can count.
  std::uint16_t stayedFlat = 0;
  std::uint16_t stayedEdges = 0;
  std::uint16_t broken = 0;
  std::uint16_t roughened = 0;
  for (std::size_t x = 1; x < width; ++x) {
    const std::uint8_t changed = marks[0][x] | marks[1][x];
    const std::uint8_t then = contrastAt(before[0], before[1], x);
    const std::uint8_t now = contrastAt(after[0], after[1], x);
    const std::uint8_t least = std::min(then, now);
    const std::uint8_t most = std::max(then, now);
    const std::uint8_t onceFlat = least == 0 ? changed : 0;
    stayedFlat += most == 0 ? changed : 0;
    stayedEdges += least > kEdgeContrast ? changed : 0;
    broken += most > kEdgeContrast ? onceFlat : 0;
    roughened += most > 0 ? onceFlat : 0;
  }
  counts.stayedFlat += stayedFlat;
  counts.stayedEdges += stayedEdges;
  counts.broken += broken;
  counts.roughened += roughened;
}

/// By how much `high` exceeds `low` in the marked pixels where it does.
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
      moved_(marks.width()) {
  std::fill_n(moved_.data(), moved_.size() + Buffer::kSlack, 0);
}

const std::uint8_t* Neighbours::findMoved(int y) {
  const auto around = [y](ChannelRows& rows) {
    return std::array{rows.at(y - 1), rows.at(y), rows.at(y + 1)};
  };
  std::copy_n(&marks_.at(0, y), marks_.width(), moved_.data());
  GRIDCAST_DISPATCH(keepMoved, simd_)
  (around(before_), around(after_), hasAlpha_, moved_.size(), moved_.data());
  return moved_.data();
}

void Neighbours::countPairs(int y, PairCounts& counts) {
  const auto leftOf = [](ChannelRow row) {
    for (const std::uint8_t*& channel : row) --channel;
    return row;
  };
  const auto add = GRIDCAST_DISPATCH(addPairs, simd_);
  const ChannelRow before = before_.at(y);
  const ChannelRow after = after_.at(y);
  const std::uint8_t* marks = &marks_.at(0, y);
  add({before, leftOf(before)}, {after, leftOf(after)}, {marks, marks - 1}, marks_.width(), counts);
  add({before, before_.at(y - 1)}, {after, after_.at(y - 1)}, {marks, &marks_.at(0, y - 1)},
      marks_.width(), counts);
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

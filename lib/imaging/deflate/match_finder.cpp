#include "imaging/deflate/match_finder.hpp"

#include <algorithm>
#include <climits>
#include <cstring>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/deflate/match_finder.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::deflate::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Memory = MatchFinder::Memory;

HWY_INLINE std::uint32_t colorAt(const std::uint8_t* rgb) {
  std::uint32_t word = 0;
  std::memcpy(&word, rgb, sizeof word);
  return word << 8;
}

/// Lists the edges of the row from `start` to `end`. The last is at `end`.
void listEdges(const std::uint8_t* bytes, std::uint32_t start, std::uint32_t end,
               Memory::Edge* edges) {
  Memory::Edge* last = edges;
  std::uint32_t before = colorAt(bytes + start);
  for (std::uint32_t place = start + kPixelBytes; place < end; place += kPixelBytes) {
    const std::uint32_t color = colorAt(bytes + place);
    last->place = place;
    last += color == before ? 0 : 1;
    before = color;
  }
  last->place = end;

  constexpr std::uint32_t kFactor = 0x9e3779b1;
  constexpr std::uint32_t kOtherFactor = 0x85ebca6b;
  for (Memory::Edge* edge = edges; edge <= last; ++edge) {
    const std::uint32_t hash = colorAt(bytes + edge->place - kPixelBytes) * kFactor;
    const std::uint32_t next = edge == last ? 0 : colorAt(bytes + edge->place) * kOtherFactor;
    edge->pair = static_cast<std::uint16_t>((hash + next) >> (32 - Memory::kPairBits));
    edge->color = static_cast<std::uint16_t>(hash >> (32 - Memory::kColorBits));
  }
}

/// The best of the matches that are tried for one place.
class Search {
 public:
  Search(const std::uint8_t* bytes, std::uint32_t place, std::uint32_t endOfRow)
      : here_(bytes + place),
        farthest_(std::min(place, kWindow)),
        longest_(std::min(endOfRow - place, kLongest)) {}

  /// The bytes are compared, so any distance is safe.
  HWY_INLINE void consider(std::uint32_t distance) {
    if (distance - 1 >= farthest_) return;
    const std::uint32_t length = bytesAlike(here_ - distance);
    // A pixel saves about four bits, which is what a distance sixteen times as long costs. The
    // shortest distances are the cheapest, but decoders copy from them slowly, so they lose ties.
    const int cost = distance < 8 ? 16 : static_cast<int>(std::bit_width(distance));
    const int worth = 4 * static_cast<int>(length) - static_cast<int>(kPixelBytes) * cost;
    const bool isBetter = length > 0 && worth > worth_;
    worth_ = isBetter ? worth : worth_;
    length_ = isBetter ? length : length_;
    distance_ = isBetter ? distance : distance_;
  }

  [[nodiscard]] std::uint32_t length() const { return length_; }
  [[nodiscard]] bool canGrow() const { return length_ < longest_; }
  [[nodiscard]] Match best() const {
    return {static_cast<std::uint16_t>(std::max(length_, kPixelBytes)),
            static_cast<std::uint16_t>(distance_)};
  }

 private:
  static constexpr std::uint32_t kLongest = 85 * kPixelBytes;

  /// In whole pixels.
  [[nodiscard]] HWY_INLINE std::uint32_t bytesAlike(const std::uint8_t* earlier) const {
    constexpr hn::CappedTag<std::uint8_t, 32> kByte;
    for (std::uint32_t i = 0; i < longest_; i += hn::Lanes(kByte)) {
      const auto first =
          hn::FindFirstTrue(kByte, hn::LoadU(kByte, here_ + i) != hn::LoadU(kByte, earlier + i));
      if (first >= 0)
        return std::min(longest_, i + static_cast<std::uint32_t>(first)) / kPixelBytes *
               kPixelBytes;
    }
    return longest_;
  }

  const std::uint8_t* here_;
  std::uint32_t farthest_;
  std::uint32_t longest_;
  int worth_ = INT_MIN;
  std::uint32_t length_ = 0;
  std::uint32_t distance_ = 0;
};

/// Returns the end of the matches.
Match* findMatches(const Scanlines& rows, int y, Memory& memory, Match* out) {
  const std::uint8_t* const bytes = rows.first;
  const auto stride = static_cast<std::uint32_t>(rows.stride());
  const std::uint32_t start = y * stride + 1;
  const std::uint32_t end = start + stride - 1;
  listEdges(bytes, start, end, memory.edges.data());

  const Memory::Edge* edge = memory.edges.data();  // Where the run that `place` is in ends.
  for (std::uint32_t place = start; place < end;) {
    Search search(bytes, place, end);
    search.consider(kPixelBytes);
    if (search.canGrow()) {
      search.consider(stride);
      // An earlier edge is laid on this one, so that the match can go on beyond it.
      for (const std::uint32_t earlier : memory.lastOfPair[edge->pair])
        search.consider(edge->place - earlier);
      const std::uint32_t sameColor = memory.lastOfColor[edge->color];
      if (search.length() < edge->place - place) search.consider(edge->place - sameColor);
      if (search.length() == 0) search.consider(place + kPixelBytes - sameColor);
    }
    *out = search.best();
    place += out++->bytes;
    for (; edge->place <= place; ++edge) {
      auto& lastOfPair = memory.lastOfPair[edge->pair];
      lastOfPair = {edge->place, lastOfPair[0], lastOfPair[1], lastOfPair[2]};
      memory.lastOfColor[edge->color] = edge->place;
      if (edge->place == end) break;
    }
  }
  return out;
}

}  // namespace
}  // namespace gridcast::internal::deflate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal::deflate {

MatchFinder::MatchFinder(const Scanlines& rows, Simd simd) : rows_(rows), simd_(simd) {
  memory_.edges.resize(rows.rowBytes / kPixelBytes);
}

void MatchFinder::addRow(int y, std::vector<Match>& matches) {
  const std::size_t before = matches.size();
  matches.resize(before + rows_.rowBytes / kPixelBytes);
  matches.resize(GRIDCAST_DISPATCH(findMatches, simd_)(rows_, y, memory_, &matches[before]) -
                 matches.data());
}

}  // namespace gridcast::internal::deflate
#endif

#include "imaging/deflate/match_blocks.hpp"

#include "base/system/buffer.hpp"
#include "imaging/deflate/match_finder.hpp"

namespace gridcast::internal::deflate {
namespace {

/// Goes through what a block sends: `literal(byte)` and `copy(match)`, in the order of the stream.
template <class Literal, class Copy>
void forEachItem(const Scanlines& rows, std::span<const Match> matches, Literal literal,
                 Copy copy) {
  const Match* match = matches.data();
  for (int y = 0; y < rows.count; ++y) {
    const std::uint8_t* const row = rows.samples(y);
    literal(row[-1]);
    for (std::size_t i = 0; i < rows.rowBytes; i += match++->bytes) {
      if (match->distance > 0) {
        copy(*match);
      } else {
        for (const std::uint8_t byte : std::span(row + i, kPixelBytes)) literal(byte);
      }
    }
  }
}

BySymbol<std::uint8_t> lengthsForMatches(const Scanlines& rows, std::span<const Match> matches) {
  BySymbol<std::uint32_t> counts;
  counts.main[kEndOfBlock] = 1;
  forEachItem(
      rows, matches, [&](std::uint8_t byte) { ++counts.main[byte]; },
      [&](Match match) {
        ++counts.main[rangedLength(match.bytes).symbol];
        ++counts.distance[rangedDistance(match.distance).symbol];
      });
  constexpr int kLongestCode = 15;
  BySymbol<std::uint8_t> lengths;
  fitLengths(counts.main, kLongestCode, lengths.main);
  fitLengths(counts.distance, kLongestCode, lengths.distance);
  return lengths;
}

std::string_view writeMatches(const Scanlines& rows, std::span<const Match> matches, Buffer& out) {
  constexpr std::size_t kRoomForHeader = 1024;
  constexpr std::size_t kMostForMatch = 6;
  out.reset(kRoomForHeader + kMostForMatch * (matches.size() + rows.count));
  BitWriter start(out.data());
  const BlockCodes codes(lengthsForMatches(rows, matches), start);
  BitWriter writer = start;
  forEachItem(
      rows, matches, [&](std::uint8_t byte) { writer.put(codes.literal(byte)); },
      [&](Match match) {
        writer.put(codes.length(match.bytes).then(codes.distance(match.distance)));
      });
  return out.view().substr(0, codes.finish(writer) - out.data());
}

}  // namespace

void appendMatchBlocks(const Scanlines& rows, Simd simd, std::string& out) {
  // Enough to pay for a block's header, and few enough for its codes to suit all of them.
  constexpr std::size_t kMatchesInBlock = 16'000;
  MatchFinder finder(rows, simd);
  std::vector<Match> matches;
  Buffer block;
  for (int top = 0, y = 0; y < rows.count; top = y) {
    for (matches.clear(); y < rows.count && matches.size() < kMatchesInBlock; ++y)
      finder.addRow(y, matches);
    out += writeMatches(rows.part({top, y}), matches, block);
  }
}

}  // namespace gridcast::internal::deflate

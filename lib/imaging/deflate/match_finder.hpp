#pragma once

#include <array>
#include <vector>

#include "base/simd/target.hpp"
#include "imaging/deflate/phrase.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::deflate {

/// Some whole pixels of a row that repeat earlier ones, or else one pixel that is sent as literals.
struct Match {
  std::uint16_t bytes = kPixelBytes;
  std::uint16_t distance = 0;  ///< 0 for the literals.
};

/// Cuts unfiltered rows of RGB pixels into matches, which unlike phrases may have many colours. It
/// remembers only the edges, where one colour gives way to another, so it has several times fewer
/// places to search than a deflate that goes byte by byte.
class MatchFinder {
 public:
  /// The rows must be followed by a Buffer's slack.
  MatchFinder(const Scanlines& rows, Simd simd);

  /// Appends the matches of a row. Rows must come in their order.
  void addRow(int y, std::vector<Match>& matches);

  /// What the code for each target works on. Places are offsets in the rows.
  struct Memory {
    static constexpr int kPairBits = 14;
    static constexpr int kColorBits = 13;

    /// The end of a run of one colour.
    struct Edge {
      std::uint32_t place;
      std::uint16_t pair;  ///< A hash of that colour and the next.
      std::uint16_t color;
    };

    std::vector<Edge> edges;  ///< Of the current row.
    std::vector<std::array<std::uint32_t, 4>> lastOfPair{std::size_t{1} << kPairBits};
    std::vector<std::uint32_t> lastOfColor = std::vector<std::uint32_t>(1 << kColorBits);
  };

 private:
  Scanlines rows_;
  Simd simd_;
  Memory memory_;
};

}  // namespace gridcast::internal::deflate

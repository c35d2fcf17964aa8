#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/render/band.hpp"
#include "engine/render/span.hpp"

namespace gridcast::internal {

/// Where one texture shows in one band of a batch of tiled spans.
struct alignas(64) TextureMask {
  Lanes<std::uint32_t> rows{};  ///< A bit for each row of the band.
  TextureId texture = kNoTexture;
  std::uint32_t levelLanes = 0;  ///< Which of the section's are those for its texture.
  int next = -1;                 ///< Another mask of that band and batch.
};

/// The masks of one section, in a list for each band of each batch.
class TextureMasks {
 public:
  void clear() {
    masks_.clear();
    lists_.clear();
  }

  /// Begins lists for the bands of a batch's rows, and returns the number of the first.
  std::uint32_t open(Rows rows) {
    const auto first = static_cast<std::uint32_t>(lists_.size());
    firstBand_ = rows.top / kBandRows;
    firstList_ = first;
    lists_.resize(first + (rows.bottom - 1) / kBandRows + 1 - firstBand_);
    return first;
  }

  /// Adds a run to the batch that was opened last. `levelLanesOf` is asked for each new mask.
  template <class LevelLanesOf>
  void add(const LevelRun& run, int lane, const LevelLanesOf& levelLanesOf) {
    const auto top = static_cast<unsigned>(run.top);
    const auto last = static_cast<unsigned>(run.bottom - 1);
    List* list = &lists_[firstList_ + top / kBandRows - firstBand_];
    std::uint32_t rows = ~0U << top % kBandRows;
    for (unsigned band = top / kBandRows; band < last / kBandRows; ++band, ++list, rows = ~0U)
      maskIn(*list, run.texture, levelLanesOf).rows[lane] |= rows;
    rows &= ~0U >> (kBandRows - 1 - last % kBandRows);
    maskIn(*list, run.texture, levelLanesOf).rows[lane] |= rows;
  }

  /// Null follows the last of a list.
  [[nodiscard]] const TextureMask* firstIn(std::uint32_t list) const {
    return at(lists_[list].first);
  }
  [[nodiscard]] const TextureMask* after(const TextureMask& mask) const { return at(mask.next); }

 private:
  struct List {
    int first = -1;
    /// By the texture's lowest bits. Walking the list each time would mispredict on a chessboard.
    std::array<int, 8> recent{-1, -1, -1, -1, -1, -1, -1, -1};
  };

  [[nodiscard]] const TextureMask* at(int index) const {
    return index < 0 ? nullptr : &masks_[index];
  }

  template <class LevelLanesOf>
  TextureMask& maskIn(List& list, TextureId texture, const LevelLanesOf& levelLanesOf) {
    int& index = list.recent[static_cast<unsigned>(texture) % list.recent.size()];
    if (index >= 0 && masks_[index].texture == texture) return masks_[index];
    for (index = list.first; index >= 0; index = masks_[index].next) {
      if (masks_[index].texture == texture) return masks_[index];
    }
    index = static_cast<int>(masks_.size());
    masks_.push_back({.texture = texture, .levelLanes = levelLanesOf(texture), .next = list.first});
    list.first = index;
    return masks_.back();
  }

  std::vector<TextureMask> masks_;
  std::vector<List> lists_;
  std::uint32_t firstList_ = 0;
  int firstBand_ = 0;
};

}  // namespace gridcast::internal

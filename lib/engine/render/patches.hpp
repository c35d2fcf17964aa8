#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/render/band.hpp"
#include "engine/render/span.hpp"

namespace gridcast::internal {

/// Where one texture shows in one band of a batch of tiled spans.
struct alignas(64) Patch {
  Lanes<std::uint32_t> rows{};  ///< A bit for each row of the band.
  TextureId texture = kNoTexture;
  std::uint32_t levelLanes = 0;  ///< Which of the section's are those for its texture.
  int next = -1;                 ///< Another patch of that band and batch.
};

/// The patches of one section, in a list for each band of each batch.
class Patches {
 public:
  void clear() {
    patches_.clear();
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

  /// Adds a run to the batch that was opened last. `levelLanesOf` is asked for each new patch.
  template <class LevelLanesOf>
  void add(const LevelRun& run, int lane, const LevelLanesOf& levelLanesOf) {
    const auto top = static_cast<unsigned>(run.top);
    const auto last = static_cast<unsigned>(run.bottom - 1);
    List* list = &lists_[firstList_ + top / kBandRows - firstBand_];
    std::uint32_t rows = ~0U << top % kBandRows;
    for (unsigned band = top / kBandRows; band < last / kBandRows; ++band, ++list, rows = ~0U)
      patchIn(*list, run.texture, levelLanesOf).rows[lane] |= rows;
    rows &= ~0U >> (kBandRows - 1 - last % kBandRows);
    patchIn(*list, run.texture, levelLanesOf).rows[lane] |= rows;
  }

  /// Null follows the last of a list.
  [[nodiscard]] const Patch* firstIn(std::uint32_t list) const { return at(lists_[list].first); }
  [[nodiscard]] const Patch* after(const Patch& patch) const { return at(patch.next); }

 private:
  struct List {
    int first = -1;
    /// By the texture's lowest bits. Walking the list each time would mispredict on a chessboard.
    std::array<int, 8> recent{-1, -1, -1, -1, -1, -1, -1, -1};
  };

  [[nodiscard]] const Patch* at(int index) const { return index < 0 ? nullptr : &patches_[index]; }

  template <class LevelLanesOf>
  Patch& patchIn(List& list, TextureId texture, const LevelLanesOf& levelLanesOf) {
    int& index = list.recent[static_cast<unsigned>(texture) % list.recent.size()];
    if (index >= 0 && patches_[index].texture == texture) return patches_[index];
    for (index = list.first; index >= 0; index = patches_[index].next) {
      if (patches_[index].texture == texture) return patches_[index];
    }
    index = static_cast<int>(patches_.size());
    patches_.push_back(
        {.texture = texture, .levelLanes = levelLanesOf(texture), .next = list.first});
    list.first = index;
    return patches_.back();
  }

  std::vector<Patch> patches_;
  std::vector<List> lists_;
  std::uint32_t firstList_ = 0;
  int firstBand_ = 0;
};

}  // namespace gridcast::internal

#pragma once

#include <span>
#include <string>

#include "frames/batch/corrections.hpp"
#include "frames/output/output.hpp"
#include "imaging/codec/digest.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// Tells `--resume` which frames are current. Each frame ends with a digest of all that it was made
/// from, of its own bytes and of its depth, label and id files. As it is part of the frame, neither
/// a killed run nor a second writer can make the two disagree.
class FrameStamp {
 public:
  /// The first output is the colour, and all are files by frame.
  FrameStamp(const Scene& scene, std::span<const Output> outputs);

  /// Stamps the first of a frame's files, whose contents are in the order of the outputs.
  void apply(const Shot& shot, std::span<std::string> contents) const;

  /// Whether the frame's files are on disk, whole, and made from this very scene and shot.
  [[nodiscard]] bool isCurrent(int frame, const Shot& shot) const;

 private:
  [[nodiscard]] std::string tailFor(const Shot& shot,
                                    std::span<const std::string_view> contents) const;

  const World& world_;
  std::span<const Output> outputs_;
  Corrections corrections_;
  Digest run_;
};

}  // namespace gridcast::internal

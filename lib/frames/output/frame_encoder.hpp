#pragma once

#include <string>

#include "engine/render/renderer.hpp"
#include "frames/output/output.hpp"
#include "imaging/codec/png_encoder.hpp"

namespace gridcast::internal {

/// Paints what `renderer` is aimed at into `image`, in parallel, reusing its memory if it fits.
void paintImage(const Renderer& renderer, const Threads& threads, Image& image);

/// Turns shots into the bytes that outputs hold, and keeps its memory from one to the next.
class FrameEncoder {
 public:
  FrameEncoder(const World& world, const Lens& lens, Simd simd, Threads threads);

  void aim(const Shot& shot);

  /// Replaces the content of `out` with a whole file, or with one frame's part of a stream.
  void encode(const Output& output, std::string& out);

  /// Writes a whole file. A fast PNG goes to disk while it is being painted.
  void save(const Output& output, const Ownership& ownership);

 private:
  void paintFastPng(const PngEncoder::Write& write);
  void encodeColor(const Output& output, std::string& out);
  void encodeSurfaces(const Output& output, std::string& out);

  Renderer renderer_;
  Threads threads_;
  PngEncoder png_;
  Buffer scratch_;
  Image image_;
  Surfaces surfaces_;
  bool hasSurfaces_ = false;
};

}  // namespace gridcast::internal

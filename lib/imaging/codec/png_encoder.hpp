#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/simd/target.hpp"
#include "base/system/threads.hpp"
#include "imaging/codec/png_piece.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// Encodes an RGB PNG while it is being painted, in pieces that stay in cache and can be deflated
/// on different threads. The bytes do not depend on how many. Memory is kept for the next frame.
class PngEncoder {
 public:
  explicit PngEncoder(Simd simd) : simd_(simd) {}

  /// Must write `rows` as RGB, `stride` bytes apart. `scratch` is the calling thread's own.
  using Paint =
      std::function<void(Rows rows, std::uint8_t* rgb, std::size_t stride, Buffer& scratch)>;

  /// Takes the next part of the file, while later ones are still being painted.
  using Write = std::function<void(std::string_view bytes)>;

  void encode(Size size, const Paint& paint, const Threads& threads, const Write& write);

 private:
  struct Worker {
    PieceDeflater deflater;
    Buffer scratch;
    Buffer rows;
  };
  struct EncodedPiece {
    std::string chunk;
    std::uint32_t adler = 1;
    std::size_t rawBytes = 0;
  };
  static void encodePiece(int width, Rows rows, const Paint& paint, Worker& worker,
                          EncodedPiece& piece);

  Simd simd_;
  std::vector<Worker> workers_;
  std::vector<EncodedPiece> pieces_;
};

/// The same for a picture that is whole already. It must be RGB.
std::string encodeFastPng(const Image& image, Simd simd);

}  // namespace gridcast::internal

#pragma once

#include <memory>
#include <optional>

#include "core/image.hpp"
#include "render/simd_painter.hpp"

namespace gridcast {

/// Renders shots of one world through one lens. It does no I/O, cannot fail and has no threads of
/// its own: after `aim`, any number of threads may `paint` rows, each with its own scratch memory.
class Renderer {
 public:
  Renderer(const World& world, const Lens& lens, Simd simd);

  void aim(const Shot& shot);

  /// Writes rows of the picture as RGB bytes, `stride` apart.
  void paint(Rows rows, std::uint8_t* rgb, std::size_t stride, Buffer& scratch) const;

  /// The whole picture, on the calling thread.
  [[nodiscard]] Image render(const Shot& shot);

  [[nodiscard]] Size size() const { return lens_.resolution; }
  [[nodiscard]] Simd simd() const { return painter_.target; }
  [[nodiscard]] const Frame& frame() const { return *frame_; }

  /// Where the minimap covers the picture; empty if there is none.
  [[nodiscard]] Rect inset() const;

 private:
  void finishRow(Color* row, int y, std::uint8_t* rgb) const;

  const World& world_;
  Lens lens_;
  Painter painter_;
  std::unique_ptr<RayTable> table_;
  std::optional<Frame> frame_;
  Batches batches_;
  Bitmap minimap_;
};

}  // namespace gridcast

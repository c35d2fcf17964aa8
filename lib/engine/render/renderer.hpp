#pragma once

#include <memory>
#include <optional>

#include "engine/render/planes.hpp"
#include "engine/render/simd_painter.hpp"

namespace gridcast::internal {

/// Renders shots of one world through one lens, and keeps its memory from one to the next. It does
/// no I/O and cannot fail.
class Renderer {
 public:
  Renderer(const World& world, const Lens& lens, Simd simd);

  /// Fills the planes that have memory, on the calling thread.
  void render(const Shot& shot, const Planes& planes);

  /// The same, for the colour alone and in new memory.
  [[nodiscard]] Image render(const Shot& shot);

  /// The same in two steps: after `aim`, any number of threads may `fill` rows of the planes, each
  /// with its own scratch memory.
  void aim(const Shot& shot, const Threads& threads = Threads(1));
  void fill(Rows rows, const Planes& planes, Buffer& scratch) const;

  [[nodiscard]] Size size() const { return lens_.resolution; }
  [[nodiscard]] Simd simd() const { return painter_.target; }
  [[nodiscard]] const Frame& frame() const { return *frame_; }

  /// Where the minimap covers the picture; empty if there is none.
  [[nodiscard]] Rect inset() const;

 private:
  void paint(Rows rows, const Plane<std::uint8_t>& color, Buffer& scratch) const;
  void paintSupersampled(Rows rows, const Plane<std::uint8_t>& color, Buffer& scratch) const;
  void survey(Rows rows, const Planes& planes, Buffer& scratch) const;
  void paintMinimap(Rows rows, const Plane<std::uint8_t>& color) const;

  const World& world_;
  Lens lens_;
  Painter painter_;
  std::unique_ptr<RayTable> table_;
  std::optional<Frame> frame_;
  std::unique_ptr<Lighting> lighting_;  ///< Null if the world needs none.
  std::vector<Section> sections_;
  Image minimap_;
  Buffer scratch_;
};

}  // namespace gridcast::internal

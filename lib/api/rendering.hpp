#pragma once

#include "api/renderer_pool.hpp"
#include "gridcast/gridcast.hpp"

// From valid shots to the caller's memory, which is checked here.
namespace gridcast::internal {

/// A shot, and the renderers of its scene.
struct View {
  const RendererPool& renderers;
  const Shot& shot;
};

void renderView(const View& view, const v1::Planes& planes);

/// It is called on several threads, and may make the shot in that thread's `scratch`.
using ViewOfRow = std::function<View(std::size_t row, std::optional<Shot>& scratch)>;

/// Each view must have that size. Returns false if `options.shouldStop` ended it.
[[nodiscard]] bool renderViews(std::size_t rows, Size size, const ViewOfRow& viewOf,
                               const v1::Planes& planes, const v1::BatchOptions& options);

}  // namespace gridcast::internal

#include "api/rendering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "base/core/error.hpp"

namespace gridcast::internal {
namespace {

constexpr int kMostThreads = 1024;

void refuseBadPlanes(const v1::Planes& planes, Size size, std::size_t frames) {
  std::array<std::pair<std::uintptr_t, std::uintptr_t>, 4> ranges{};
  std::size_t count = 0;
  const auto check = [&](std::string_view name, auto memory, std::size_t valuesAPixel) {
    if (memory.data == nullptr && memory.size == 0) return;
    if (const std::size_t needed = frames * size.area() * valuesAPixel;
        memory.data == nullptr || memory.size != needed)
      throw Error(fmt::format("the plane \"{}\" has room for {} values; expected {}", name,
                              memory.data == nullptr ? 0 : memory.size, needed));
    const auto first = reinterpret_cast<std::uintptr_t>(memory.data);
    const std::uintptr_t end = first + memory.size * sizeof(*memory.data);
    if (std::any_of(ranges.begin(), ranges.end(),
                    [&](auto other) { return first < other.second && other.first < end; }))
      throw Error(fmt::format("the plane \"{}\" shares its memory with another", name));
    ranges[count++] = {first, end};
  };
  check("color", planes.color, 3);
  check("depth", planes.depth, 1);
  check("labels", planes.labels, 1);
  check("ids", planes.ids, 1);
}

template <class Value>
Plane<Value> planeOf(Value* data, std::size_t valuesAPixel, Size size, std::size_t frame) {
  return {data == nullptr ? nullptr : data + frame * size.area() * valuesAPixel,
          size.width * valuesAPixel};
}

Planes planesOfFrame(const v1::Planes& planes, Size size, std::size_t frame) {
  auto* const labels = reinterpret_cast<SurfaceKind*>(planes.labels.data);
  return {planeOf(planes.color.data, 3, size, frame), planeOf(planes.depth.data, 1, size, frame),
          planeOf(labels, 1, size, frame), planeOf(planes.ids.data, 1, size, frame)};
}

}  // namespace

void renderView(const View& view, const v1::Planes& planes) {
  const Size size = view.renderers.size();
  refuseBadPlanes(planes, size, 1);
  RendererPool::Loan(view.renderers)->render(view.shot, planesOfFrame(planes, size, 0));
}

bool renderViews(std::size_t rows, Size size, const ViewOfRow& viewOf, const v1::Planes& planes,
                 const v1::BatchOptions& options) {
  if (options.threads < 0 || options.threads > kMostThreads)
    throw Error(fmt::format("found {} threads; expected at most {}, or 0 for one on each core",
                            options.threads, kMostThreads));
  refuseBadPlanes(planes, size, rows);

  std::atomic<std::size_t> next{0};
  std::atomic<bool> isStopped{false};
  const auto work = [&](int /*item*/, int worker) {
    std::optional<RendererPool::Loan> renderer;
    std::optional<Shot> scratch;
    for (std::size_t row = 0; !isStopped && (row = next++) < rows;) {
      const View view = viewOf(row, scratch);
      if (!renderer || !renderer->isFrom(view.renderers)) renderer.emplace(view.renderers);
      (*renderer)->render(view.shot, planesOfFrame(planes, size, row));
      // Worker 0 is the calling thread.
      if (worker == 0 && options.shouldStop && options.shouldStop()) isStopped = true;
    }
  };
  const Threads threads = options.threads == 0 ? Threads() : Threads(options.threads);
  threads.forEach(static_cast<int>(std::min<std::size_t>(rows, threads.count())), work);
  return !isStopped;
}

}  // namespace gridcast::internal

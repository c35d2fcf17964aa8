#include "frames/batch/contact_sheet.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/core/limits.hpp"
#include "base/system/interrupt.hpp"
#include "engine/render/renderer.hpp"
#include "frames/batch/job_checks.hpp"
#include "frames/batch/manifest.hpp"

namespace gridcast::internal {
namespace {

std::vector<int> spreadOver(std::vector<int> indices, std::size_t count) {
  if (indices.size() <= count) return indices;
  std::vector<int> chosen(count);
  const std::size_t gaps = std::max<std::size_t>(1, count - 1);
  for (std::size_t i = 0; i < count; ++i)
    chosen[i] = indices[(i * (indices.size() - 1) + gaps / 2) / gaps];
  return chosen;
}

}  // namespace

PathProgress renderSheet(const Scene& scene, const PathJob& job, Size grid) {
  const CameraPath& path = scene.path.value();
  const Output& output = job.outputs.front();
  const Size frame = scene.lens.resolution;
  const Size size{grid.width * frame.width, grid.height * frame.height};
  if (std::max(size.width, size.height) > limits::kImageSide) {
    throw Error(
        {"--sheet"},
        fmt::format("the sheet would be {} x {}; the limit is {} pixels a side, so use --size",
                    size.width, size.height, limits::kImageSide));
  }
  const std::vector<int> indices = spreadOver(selectFrames(path, job), grid.area());
  const Ownership ownership(scene.inputs);
  refuseUnsafeOutputs(scene, job, indices, ownership);

  Image sheet(size, PixelFormat::Rgb8);
  std::fill_n(sheet.row(0), sheet.rowBytes() * size.height, 0);
  std::vector<std::optional<Renderer>> renderers(job.threads.count());
  job.threads.forEach(static_cast<int>(indices.size()), [&](int tile, int worker) {
    stopIfInterrupted();
    std::optional<Renderer>& renderer = renderers[worker];
    if (!renderer) renderer.emplace(scene.world, scene.lens, job.simd);
    std::uint8_t* const corner = sheet.row(tile / grid.width * frame.height) +
                                 std::ptrdiff_t{3} * (tile % grid.width) * frame.width;
    renderer->render(path.shotOf(indices[tile]), {.color = {corner, sheet.rowBytes()}});
  });
  writePicture(output, sheet, ownership, job.simd);
  if (job.manifest) {
    Manifest manifest(*job.manifest, scene.lens, &output, ownership);
    for (const int index : indices) manifest.add(path, index);
    manifest.finish();
  }
  return {.rendered = static_cast<int>(indices.size())};
}

}  // namespace gridcast::internal

#include <algorithm>
#include <cstring>
#include <list>
#include <mutex>

#include "codec/image_reader.hpp"
#include "codec/png_mark.hpp"
#include "compare/compare.hpp"
#include "core/trig.hpp"
#include "geometry/geometry.hpp"
#include "gridcast/gridcast.hpp"
#include "render/renderer.hpp"
#include "scene/scene_reader.hpp"
#include "system/output_file.hpp"

namespace gridcast::v1 {
namespace {

template <class Work>
auto withPublicErrors(Work work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw Error(error.what());
  }
}

Image toPublic(const internal::Image& image) {
  if (image.format() == internal::PixelFormat::Rgba16)
    throw Error("an Image cannot hold 16-bit samples");
  return {image.size().width,
          image.size().height,
          static_cast<int>(internal::bytesPerPixel(image.format())),
          {image.row(0), image.row(image.size().height)}};
}

internal::Image toInternal(const Image& image) {
  const internal::Size size{image.width, image.height};
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > internal::limits::kImageSide ||
      (image.channels != 3 && image.channels != 4) ||
      image.samples.size() != size.area() * image.channels) {
    throw Error(
        "an Image needs 1 to 16384 pixels a side, 3 or 4 channels, and width x height x channels "
        "samples");
  }
  internal::Image copy(
      size, image.channels == 3 ? internal::PixelFormat::Rgb8 : internal::PixelFormat::Rgba8);
  std::memcpy(copy.row(0), image.samples.data(), image.samples.size());
  return copy;
}

internal::CompareLimits toInternal(const Limits& given) {
  std::vector<internal::Rect> ignore;
  for (const auto& [x, y, width, height] : given.ignore) {
    if (std::min({x, y, width, height}) < 0)
      throw Error("an ignored area cannot have a negative place or size");
    ignore.push_back({x, y, width, height});
  }
  if (given.tolerance < 0 || given.tolerance > 255 || given.shift < 0 ||
      given.shift > internal::limits::kShift || given.maxPixels < 0 ||
      !internal::kShare.contains(given.perceptual.value_or(0))) {
    throw Error(
        "Limits need a tolerance of 0 to 255, a shift of 0 to 32, perceptual 0 to 1 and maxPixels "
        "from 0");
  }
  return {given.tolerance,
          internal::PixelBudget{std::min(static_cast<double>(given.maxPixels), 1e15)}, ignore,
          given.shift, given.perceptual};
}

}  // namespace

/// A scene, with the renderers that no thread is using just now.
struct Scene::Data {
  explicit Data(internal::Scene loaded) : scene(std::move(loaded)) {}

  [[nodiscard]] Image render(const internal::Shot& shot) const {
    return withPublicErrors([&] {
      const internal::Size size = scene.lens.resolution;
      Image image{size.width, size.height, 3, std::vector<std::uint8_t>(3 * size.area())};
      std::list<internal::Renderer> mine = borrowRenderer();
      mine.front().render(shot, {.color = {image.samples.data(), std::size_t{3} * size.width}});
      const std::lock_guard lock(mutex_);
      idle_.splice(idle_.begin(), mine);
      return image;
    });
  }

  const internal::Scene scene;

 private:
  std::list<internal::Renderer> borrowRenderer() const {
    std::list<internal::Renderer> one;
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) idle_.emplace_front(scene.world, scene.lens, internal::bestSimd());
    one.splice(one.begin(), idle_, idle_.begin());
    return one;
  }

  mutable std::mutex mutex_;
  mutable std::list<internal::Renderer> idle_;
};

Scene Scene::load(const std::filesystem::path& file, const std::vector<Setting>& settings) {
  return withPublicErrors([&] {
    internal::Overrides overrides;
    for (const auto& [key, value] : settings)
      overrides.settings.push_back({key, value, "settings"});
    return Scene(
        std::make_shared<Data>(internal::loadScene(file, overrides, internal::bestSimd())));
  });
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder) {
  return withPublicErrors([&] {
    internal::ImageCache cache(internal::bestSimd());
    return Scene(std::make_shared<Data>(
        internal::readScene(internal::Document::parseScene(json, {"scene", folder}), {}, cache)));
  });
}

int Scene::frameCount() const { return data_->scene.path ? data_->scene.path->size() : 0; }

std::vector<int> Scene::frameNumbers() const {
  return withPublicErrors([&] {
    std::vector<int> numbers(frameCount());
    for (int index = 0; index < frameCount(); ++index)
      numbers[index] = data_->scene.path->numberOf(index);
    return numbers;
  });
}

Image Scene::render() const { return data_->render(data_->scene.shot()); }

Image Scene::renderFrame(int frame) const {
  return withPublicErrors([&] { return data_->render(data_->scene.shot(frame)); });
}

Image Scene::renderFrom(const Pose& pose) const {
  if (!std::isfinite(pose.x) || !std::isfinite(pose.y) || !std::isfinite(pose.heading))
    throw Error("a Pose must be finite");
  internal::Shot shot = data_->scene.shot();
  shot.pose.position = {pose.x, pose.y};
  shot.pose.heading = internal::wrapDegrees(pose.heading);
  const internal::World& world = data_->scene.world;
  if (world.relief && data_->scene.eyeFollowsFloor)
    shot.pose.z = world.eyeHeightAt(shot.pose.position);
  if (const auto obstacle =
          internal::Geometry(world, shot).obstacleAt(shot.pose.position, shot.pose.z))
    throw Error("the camera " + *obstacle);
  return data_->render(shot);
}

Image readImage(const std::filesystem::path& file) {
  return withPublicErrors([&] {
    const internal::Picture picture = internal::readPicture(file, internal::bestSimd());
    if (picture.omission) {
      throw Error(internal::messageAt(
          {file.string()}, std::string("an Image cannot hold ").append(nameOf(*picture.omission))));
    }
    return toPublic(picture.image);
  });
}

void writeImage(const std::filesystem::path& file, const Image& image) {
  withPublicErrors([&] {
    const internal::Encoding encoding{internal::outputFormatOf(file), internal::PngEffort::Small};
    std::string bytes = encodeImage(toInternal(image), encoding, internal::bestSimd());
    // The mark keeps `gridcast test --prune` from taking a program's own golden for an orphan.
    if (encoding.format == internal::ImageFormat::Png)
      bytes = internal::withMark(std::move(bytes),
                                 {internal::PngMark::Role::FromLibrary, file.filename()});
    internal::writeFile(file, bytes);
  });
}

Difference compare(const Image& a, const Image& b, const Limits& limits) {
  return withPublicErrors([&]() -> Difference {
    const internal::Comparison result =
        internal::compare(toInternal(a), toInternal(b), toInternal(limits), internal::bestSimd());
    return {result.verdict == internal::Verdict::Same, result.pixels, result.maxDelta,
            result.summary()};
  });
}

}  // namespace gridcast::v1

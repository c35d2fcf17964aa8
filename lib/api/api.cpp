#include <algorithm>
#include <cstring>

#include "codec/image_reader.hpp"
#include "codec/png_mark.hpp"
#include "compare/compare.hpp"
#include "core/trig.hpp"
#include "formats/scene_reader.hpp"
#include "render/renderer.hpp"

// Last, since its names would be ambiguous within the headers above. Below, a bare name is the
// public one, and gridcast::Name the internal one.
#include "gridcast/gridcast.hpp"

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

Image toPublic(const gridcast::Image& image) {
  if (image.format() == PixelFormat::Rgba16) throw Error("an Image cannot hold 16-bit samples");
  return {image.size().width,
          image.size().height,
          static_cast<int>(bytesPerPixel(image.format())),
          {image.row(0), image.row(image.size().height)}};
}

gridcast::Image toInternal(const Image& image) {
  const Size size{image.width, image.height};
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > limits::kImageSide ||
      (image.channels != 3 && image.channels != 4) ||
      image.samples.size() != size.area() * image.channels) {
    throw Error(
        "an Image needs 1 to 16384 pixels a side, 3 or 4 channels, and width x height x channels "
        "samples");
  }
  gridcast::Image copy(size, image.channels == 3 ? PixelFormat::Rgb8 : PixelFormat::Rgba8);
  std::memcpy(copy.row(0), image.samples.data(), image.samples.size());
  return copy;
}

CompareLimits toInternal(const Limits& given) {
  std::vector<Rect> ignore;
  for (const auto& [x, y, width, height] : given.ignore) {
    if (std::min({x, y, width, height}) < 0)
      throw Error("an ignored area cannot have a negative place or size");
    ignore.push_back({x, y, width, height});
  }
  if (given.tolerance < 0 || given.tolerance > 255 || given.shift < 0 ||
      given.shift > limits::kShift || given.maxPixels < 0 ||
      !kShare.contains(given.perceptual.value_or(0))) {
    throw Error(
        "Limits need a tolerance of 0 to 255, a shift of 0 to 32, perceptual 0 to 1 and maxPixels "
        "from 0");
  }
  return {given.tolerance, PixelBudget{std::min(static_cast<double>(given.maxPixels), 1e15)},
          ignore, given.shift, given.perceptual};
}

}  // namespace

struct Scene::Data {
  gridcast::Scene scene;

  [[nodiscard]] Image render(const Shot& shot) const {
    return withPublicErrors(
        [&] { return toPublic(Renderer(scene.world, scene.lens, bestSimd()).render(shot)); });
  }
};

Scene Scene::load(const std::filesystem::path& file, const std::vector<Setting>& settings) {
  return withPublicErrors([&] {
    Overrides overrides;
    for (const auto& [key, value] : settings)
      overrides.settings.push_back({key, value, "settings"});
    return Scene(std::make_shared<Data>(Data{loadScene(file, overrides)}));
  });
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder) {
  return withPublicErrors([&] {
    ImageCache cache;
    return Scene(std::make_shared<Data>(
        Data{readScene(Document::parseScene(json, {"scene", folder}), {}, cache)}));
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
  Shot shot = data_->scene.shot();
  shot.pose.position = {pose.x, pose.y};
  shot.pose.heading = wrapDegrees(pose.heading);
  if (const auto obstacle = data_->scene.world.obstacleAt(shot.pose.position, shot.pose.z))
    throw Error("the camera " + *obstacle);
  return data_->render(shot);
}

Image readImage(const std::filesystem::path& file) {
  return withPublicErrors([&] {
    const Picture picture = readPicture(file);
    if (picture.omission) {
      throw Error(messageAt(
          {file.string()}, std::string("an Image cannot hold ").append(nameOf(*picture.omission))));
    }
    return toPublic(picture.image);
  });
}

void writeImage(const std::filesystem::path& file, const Image& image) {
  withPublicErrors([&] {
    if (outputFormatOf(file) != ImageFormat::Png)
      return gridcast::writeImage(file, toInternal(image));
    // The mark keeps `gridcast test --prune` from taking a program's own golden for an orphan.
    writeMarkedPng(file, toInternal(image), PngEffort::Small,
                   {PngMark::Role::FromLibrary, file.filename()});
  });
}

Difference compare(const Image& a, const Image& b, const Limits& limits) {
  return withPublicErrors([&]() -> Difference {
    const Comparison result = gridcast::compare(toInternal(a), toInternal(b), toInternal(limits));
    return {result.verdict == Verdict::Same, result.pixels, result.maxDelta, result.summary()};
  });
}

}  // namespace gridcast::v1

#include "scenes/import/tiled_images.hpp"

#include <fmt/format.h>

#include "base/core/base64.hpp"
#include "imaging/codec/image_reader.hpp"
#include "scenes/import/texture_file.hpp"

namespace gridcast::internal {

const std::optional<TiledImages::Found>& TiledImages::find(const Node& image) {
  const bool isEmbedded = image.text().starts_with("data:");
  const std::string key = isEmbedded ? messageAt(image.location(), "") : textOf(image.path());
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  std::optional<Found> found = isEmbedded ? unpack(image) : read(image.path());
  return known_[key] = std::move(found);
}

std::optional<TiledImages::Found> TiledImages::read(const fs::path& file) {
  if (std::error_code error; fs::is_regular_file(file, error))
    return Found{textOf(file), draft_.referenceTo(file),
                 readImageSize(draft_.inputs.emplace_back(file))};
  draft_.note(
      fmt::format("the image {} is missing, so its tiles are numbered placeholders", textOf(file)));
  return std::nullopt;
}

TiledImages::Found TiledImages::unpack(const Node& image) {
  const std::string_view url = image.text();
  const auto bytes = decodeBase64(url.substr(url.find(',') + 1));
  if (!bytes) image.fail("the embedded image is not in base64");
  const Bitmap bitmap =
      blame(image.location(), [&] { return toBitmap(decodePicture(*bytes, bestSimd()).image); });
  return {"the embedded image",
          attachTexture(bitmap, fmt::format("sheet{}", known_.size() + 1), draft_), bitmap.size()};
}

}  // namespace gridcast::internal

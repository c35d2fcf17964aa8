#include "scenes/import/texture_file.hpp"

#include <fmt/format.h>

#include "base/core/limits.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/codec/image_writer.hpp"
#include "scenes/import/xpm.hpp"

namespace gridcast::internal {

std::string attachTexture(const Bitmap& bitmap, std::string_view name, Draft& draft) {
  const fs::path png = draft.file.parent_path() /
                       pathOf(fmt::format("{}_textures/{}.png", textOf(draft.file.stem()), name));
  draft.attachments.push_back({png, encodeImage(toImage(bitmap, PixelFormat::Rgba8),
                                                {ImageFormat::Png, PngEffort::Small}, bestSimd())});
  return draft.referenceTo(png);
}

TextureFile importTextureFile(const fs::path& image, std::string_view name, Draft& draft) {
  draft.inputs.push_back(image);
  if (extensionOf(image) != ".xpm")
    return {draft.referenceTo(image), toBitmap(readPicture(image, bestSimd()).image)};
  Bitmap bitmap = decodeXpm(readFile(image, limits::kSceneBytes).view(), textOf(image));
  return {attachTexture(bitmap, name, draft), std::move(bitmap)};
}

}  // namespace gridcast::internal

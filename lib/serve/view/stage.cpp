#include "serve/view/stage.hpp"

#include "scenes/paths/path_reader.hpp"

namespace gridcast::internal {

Stage::Stage(std::shared_ptr<const Scene> scene, const Node& draft, Simd simd, Threads threads)
    : scene_(std::move(scene)),
      draftText_(draft.dump()),
      hasDraft_(draft),
      encoder_(scene_->world, scene_->lens, simd, threads) {
  if (hasDraft_) {
    PathContext context(*scene_);
    context.fps = kDefaultFps;
    // Read by itself, so that messages name the places that it will have in a scene.
    const Document document = Document::parse(draftText_, {.prefix = "/path"});
    try {
      draft_ = readPath(document.root(), context, remarks_);
    } catch (const Error& error) {
      remarks_ = {error.what()};
    }
  }
  map_.emplace(*scene_, path());
}

bool Stage::isOf(const Scene& scene, const Node& draft) const {
  return &scene == scene_.get() && draft.dump() == draftText_;
}

const CameraPath* Stage::path() const {
  const std::optional<CameraPath>& chosen = hasDraft_ ? draft_ : scene_->path;
  return chosen ? &*chosen : nullptr;
}

std::string_view Stage::picture(const Shot& shot, Channel channel, Packing packing) {
  encoder_.aim(shot);
  encoder_.encode({channel, packing == Packing::Png ? Container::Picture : Container::Video},
                  picture_);
  return picture_;
}

}  // namespace gridcast::internal

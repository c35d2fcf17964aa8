#include "fit/sprite_widths.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include "engine/render/ray_table.hpp"

namespace gridcast::internal::fit {

std::optional<Document> withSquareSprites(const Document& document, const Scene& scene) {
  using nlohmann::json;
  if (!scene.lens.wallScale || scene.world.sprites.empty()) return std::nullopt;
  const double share = *scene.lens.wallScale / focalLengthOf(scene.lens, scene.shot().fov);
  const double width = std::round(1e4 * share) / 1e4 * scene.world.wallHeight;
  Document squared = document;
  const json& tree = document.tree();
  const auto narrow = [&](const json::json_pointer& sprite) {
    if (tree.contains(sprite) && tree[sprite].is_object() && !tree[sprite].contains("width"))
      squared.put((sprite / "width").to_string(), width);
  };
  const json listed = tree.value("sprites", json::array());
  for (std::size_t i = 0; i < listed.size(); ++i) narrow(json::json_pointer("/sprites") / i);
  const json legend = tree.value("legend", json::object());
  for (const auto& entry : legend.items())
    narrow(json::json_pointer("/legend") / entry.key() / "sprite");
  return squared;
}

}  // namespace gridcast::internal::fit

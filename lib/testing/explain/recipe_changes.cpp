#include "testing/explain/recipe_changes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json/parser.hpp"
#include "testing/recipe/map_symbols.hpp"
#include "testing/recipe/recipe.hpp"
#include "testing/recipe/setting_changes.hpp"

namespace gridcast::internal {
namespace {

bool holdsText(const nlohmann::json& value, const std::string& text) {
  if (!value.is_structured()) return value == text;
  return std::any_of(value.begin(), value.end(),
                     [&](const nlohmann::json& part) { return holdsText(part, text); });
}

/// A drawn texture changes only with its settings, and those are named already.
void addChangedFiles(const nlohmann::json& before, const nlohmann::json& after,
                     std::vector<Cause>& causes) {
  const nlohmann::json& old = before.at("textures");
  if (isDigest(old)) return;
  for (const auto& [label, digests] : after.at("textures").items()) {
    if (old.contains(label) && old.at(label) != digests && holdsText(after.at("settings"), label))
      causes.push_back({.kind = CauseKind::Texture, .file = label});
  }
}

void addChangedMap(const nlohmann::json& before, const nlohmann::json& after,
                   std::vector<Cause>& causes) {
  // The cells of a generated map follow from its settings.
  if (before.at("settings").contains("map") || after.at("settings").contains("map")) return;
  const nlohmann::json& old = before.at("map");
  const nlohmann::json& now = after.at("map");
  if (old.at("digest") == now.at("digest")) return;
  if (auto cells = cellsBetween(old, now); !cells || !cells->empty())
    causes.push_back({.kind = CauseKind::Map, .cells = cells.value_or(std::vector<Cell>{})});
}

}  // namespace

std::optional<std::vector<Cause>> changesBetweenRecipes(std::string_view before,
                                                        std::string_view after) {
  try {
    const nlohmann::json old = parseJson(before, "");
    const nlohmann::json now = parseJson(after, "");
    for (const nlohmann::json* recipe : {&old, &now}) {
      if (recipe->at("version") != kRecipeVersion || !recipe->at("settings").is_object())
        return std::nullopt;
    }
    std::vector<Cause> causes;
    for (const SettingChange& change : changesBetween(old.at("settings"), now.at("settings")))
      causes.push_back({CauseKind::Setting, change.key, change.from, change.to});
    addChangedMap(old, now, causes);
    addChangedFiles(old, now, causes);
    if (causes.empty()) causes.push_back({old == now ? CauseKind::Renderer : CauseKind::Unknown});
    return causes;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace gridcast::internal

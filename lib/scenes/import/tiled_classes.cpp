#include "scenes/import/tiled_classes.hpp"

#include <fmt/format.h>

#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

std::vector<fs::path> projectsIn(const fs::path& folder) {
  std::vector<fs::path> projects;
  std::error_code unreadable;
  for (const fs::path& name : namesIn(folder, unreadable)) {
    if (extensionOf(name) == ".tiled-project" && !textOf(name).starts_with('.'))
      projects.push_back(shortened(folder / name));
  }
  return projects;
}

/// The importer gives these a meaning itself, so they are used without a project too.
bool isOwnClass(const std::string& name) {
  return lowerCase(name) == "player" || lowerCase(name) == "wall";
}

/// A value takes its type from the default, and a class within a class its other members.
Properties overDefaults(const Properties& defaults, Properties own) {
  for (const auto& [name, usual] : defaults) {
    const auto [entry, isUnset] = own.try_emplace(name, usual);
    Property& property = entry->second;
    if (isUnset) continue;
    if (property.type == PropertyType::Undeclared)
      property = {property.value, usual.type, usual.className};
    if (usual.type == PropertyType::Class && property.className == usual.className)
      property.fallback = std::make_shared<const Property>(usual);
  }
  return own;
}

}  // namespace

TiledClasses::TiledClasses(fs::path level, std::optional<fs::path> project, Draft& draft)
    : level_(std::move(level)), draft_(draft), hasLooked_(project.has_value()) {
  if (project) load(*project);
}

void TiledClasses::findProject() {
  for (const fs::path& folder : upwardsFrom(spelledOut(level_).parent_path())) {
    const std::vector<fs::path> projects = projectsIn(folder);
    if (projects.size() == 1) load(projects.front());
    if (projects.size() > 1)
      draft_.note(fmt::format("{} holds several Tiled projects", textOf(folder)));
    if (!projects.empty() || isOccupied(folder / ".git")) return;
  }
}

void TiledClasses::load(const fs::path& project) {
  draft_.inputs.push_back(project);
  const Node types = project_.emplace(readFile(project, limits::kSceneBytes).view(), project)
                         .root()["propertyTypes"];
  if (!types) return;
  for (const Node& type : types.items("a list of custom types"))
    defaults_.try_emplace(textOrEmpty(type["name"]), readProperties(type["members"]));
}

Properties TiledClasses::withDefaults(const std::string& className, Properties own) {
  if (className.empty()) return own;
  if (!std::exchange(hasLooked_, true)) findProject();
  if (!project_ && !isOwnClass(className)) {
    draft_.note(
        fmt::format("the class {} may have defaults, but no .tiled-project was found for it; "
                    "--project names one",
                    inQuotes(className)));
  }
  const auto defaults = defaults_.find(className);
  return defaults == defaults_.end() ? own : overDefaults(defaults->second, std::move(own));
}

Properties TiledClasses::membersOf(const Property& property) {
  Properties members = readProperties(property.value);
  return property.fallback ? overDefaults(membersOf(*property.fallback), std::move(members))
                           : withDefaults(property.className, std::move(members));
}

}  // namespace gridcast::internal

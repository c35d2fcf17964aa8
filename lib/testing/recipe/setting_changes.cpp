#include "testing/recipe/setting_changes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/json/parser.hpp"
#include "testing/recipe/recipe.hpp"

namespace gridcast::internal {
namespace {

/// Each change is tried by rendering, so more than this under one key count as one.
constexpr std::size_t kMostChangesInOne = 6;

/// 66.0 and 66 are one value, and must be one text for their cases to share a group.
std::string shortDump(const nlohmann::json& value) {
  std::string text = value.dump();
  return value.is_number() && text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

bool lacksKeysOf(const nlohmann::json& object, const nlohmann::json& other) {
  const auto members = other.items();
  return std::any_of(members.begin(), members.end(),
                     [&](const auto& member) { return !object.contains(member.key()); });
}

/// Whether the parts of a value can be put back one by one.
bool comesApart(const nlohmann::json& before, const nlohmann::json& now,
                const std::string& pointer) {
  if (isDigest(before) || isDigest(now) || before.type() != now.type()) return false;
  const bool isTable = pointer.empty() || pointer == "/textures" || pointer == "/legend";
  // One key in place of another, as `bearing` for `heading`, is one change.
  if (before.is_object()) return isTable || !(lacksKeysOf(before, now) && lacksKeysOf(now, before));
  return before.is_array() && before.size() == now.size() &&
         (isTable || before.front().is_object());
}

void collect(const nlohmann::json& before, const nlohmann::json& now, const std::string& pointer,
             const std::string& key, std::vector<SettingChange>& changes) {
  if (before == now) return;
  if (comesApart(before, now, pointer)) {
    std::vector<SettingChange> parts;
    const auto descend = [&](const nlohmann::json& old, const nlohmann::json& value,
                             const std::string& step) {
      collect(old, value, pointerTo(pointer, step), key.empty() ? step : key + '.' + step, parts);
    };
    if (before.is_array()) {
      for (std::size_t i = 0; i < before.size(); ++i) descend(before[i], now[i], std::to_string(i));
    } else {
      std::set<std::string> names;
      for (const nlohmann::json* side : {&before, &now}) {
        for (const auto& member : side->items()) names.insert(member.key());
      }
      for (const std::string& name : names)
        descend(before.value(name, nlohmann::json()), now.value(name, nlohmann::json()), name);
    }
    if (parts.size() <= kMostChangesInOne || pointer.empty()) {
      changes.insert(changes.end(), parts.begin(), parts.end());
      return;
    }
  }
  changes.push_back({pointer, key, shortDump(before), shortDump(now), !isDigest(before)});
}

}  // namespace

std::vector<SettingChange> changesBetween(const nlohmann::json& before, const nlohmann::json& now) {
  std::vector<SettingChange> changes;
  collect(before, now, "", "", changes);
  return changes;
}

}  // namespace gridcast::internal

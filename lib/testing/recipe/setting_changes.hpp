#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace gridcast::internal {

struct SettingChange {
  std::string pointer;
  std::string key;   ///< Dotted, as for `--set`.
  std::string from;  ///< JSON text; null if the key was not set.
  std::string to;
  bool canBePutBack = true;  ///< Not if the recipe has only a digest of the old value.
};

/// The differences between the settings of two recipes, each as narrow as it can stand alone.
std::vector<SettingChange> changesBetween(const nlohmann::json& before, const nlohmann::json& now);

}  // namespace gridcast::internal

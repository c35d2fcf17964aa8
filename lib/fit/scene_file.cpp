#include "fit/scene_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/core/error.hpp"
#include "base/json/parser.hpp"
#include "base/json/writer.hpp"

namespace gridcast::internal::fit {

std::string fittedSceneText(const fs::path& base,
                            const std::vector<std::pair<std::string, std::string>>& settings) {
  std::string text = "{\n  \"extends\": " + Json(textOf(base)).text();
  for (const auto& [key, value] : settings)
    text += fmt::format(",\n  {}: {}", Json(key).text(), value);
  return text + "\n}\n";
}

bool isFittedScene(const fs::path& file) {
  constexpr std::size_t kLongest = 1 << 16;
  const std::string text = readStart(file, kLongest);
  nlohmann::json scene;
  try {
    scene = parseJson(text, textOf(file));
  } catch (const Error&) {
    return false;
  }
  if (!scene.contains("resolution") || !scene.contains("projection") ||
      !scene["extends"].is_string())
    return false;
  std::vector<std::pair<std::string, std::string>> settings;
  for (const auto& [key, value] : scene.items()) {
    if (key != "extends") settings.emplace_back(key, value.dump());
  }
  return text == fittedSceneText(pathOf(scene["extends"].get<std::string>()), settings);
}

}  // namespace gridcast::internal::fit

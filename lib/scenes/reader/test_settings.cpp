#include "scenes/reader/test_settings.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/json/parser.hpp"
#include "scenes/document/scene_keys.hpp"

namespace gridcast::internal {
namespace {

PixelBudget readBudget(const Node& budget) {
  if (budget.isNumber()) return {static_cast<double>(budget.integer(0, INT32_MAX))};
  const bool isShare = budget.isText() && budget.text().ends_with('%');
  const auto parsed = isShare ? PixelBudget::parse(budget.text()) : std::nullopt;
  if (!parsed) budget.expected(R"(a whole number, or a share such as "0.5%")");
  return *parsed;
}

CompareLimits readLimits(const Node& test) {
  CompareLimits limits;
  if (test["tolerance"]) limits.tolerance = test["tolerance"].integer(0, 255);
  if (test["max_pixels"]) limits.maxPixels = readBudget(test["max_pixels"]);
  if (test["shift"]) limits.shift = test["shift"].integer(0, limits::kShift);
  if (test["perceptual"]) limits.perceptual = test["perceptual"].number(kShare);
  if (test["ssim"]) limits.ssim = test["ssim"].number(kShare);
  if (test["ignore_antialiasing"])
    limits.ignoreAntialiasing = test["ignore_antialiasing"].boolean(false);
  if (test["ignore"]) {
    limits.ignore.emplace();
    for (const Node& area : test["ignore"].items("a list of [x, y, width, height]"))
      limits.ignore->push_back(area.rect());
  }
  return limits;
}

bool isFitForFileName(const std::string& name) {
  constexpr std::size_t kLongest = 128;
  return !name.empty() && name.size() <= kLongest && name != "." && name != ".." &&
         name.find_first_of("/\\") == std::string::npos && printable(name) == name;
}

}  // namespace

CompareLimits readLimitsAlone(const Node& limits) {
  if (!limits.isObject()) limits.expected(R"(an object such as {"tolerance": 2})");
  std::vector<std::string_view> known(keys::kTest.begin(), keys::kTest.end());
  std::erase_if(known, [](std::string_view key) { return key == "variants" || key == "frames"; });
  limits.allowKeys(known);
  return readLimits(limits);
}

CompareLimits parseLimits(std::string_view json) {
  const nlohmann::json tree = parseJson(json, "limits");
  const Origins origins{{"", {"limits"}}};
  return readLimitsAlone({&tree, origins});
}

TestSettings readTestSettings(const Node& test) {
  test.allowKeys(keys::kTest);
  TestSettings settings{readLimits(test), test["variants"].keys()};
  for (const std::string& name : settings.variants) {
    const Node variant = test["variants"][name];
    if (!isFitForFileName(name)) {
      variant.fail(fmt::format(
          "found the variant name {}; it becomes part of a file name, so it needs 1 to 128 "
          "bytes and no slash, backslash or control character",
          inQuotes(name)));
    }
    if (!variant.isObject()) variant.expected("an object to merge onto the scene");
    if (variant["test"]["variants"])
      variant["test"]["variants"].fail("a variant cannot have variants of its own");
  }
  if (!test["frames"]) return settings;
  std::set<int> seen;
  for (const Node& frame : test["frames"].items("a list of at least one frame number", 1)) {
    settings.frames.push_back(frame.integer(0, limits::kFrames - 1));
    if (!seen.insert(settings.frames.back()).second) frame.expected("each frame number once");
  }
  return settings;
}

}  // namespace gridcast::internal

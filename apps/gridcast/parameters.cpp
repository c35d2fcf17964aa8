#include "parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json/writer.hpp"
#include "console.hpp"

namespace gridcast::internal::cli {
namespace {

using Kind = Parameter::Kind;

fs::path parseFile(const std::string& value) {
  if (value.empty()) refuseValue(value, "the name of a file or folder");
  return pathOf(value);
}

void setPose(const std::string& value, Overrides& overrides) {
  const auto pose = parseNumbers<double>(value, ',', 3);
  if (!pose) refuseValue(value, "X,Y,HEADING with decimal points, as in 1.5,2.5,90");
  const Names<3> keys{"player.x", "player.y", "player.heading"};
  for (std::size_t i = 0; i < keys.size(); ++i)
    overrides.settings.push_back({std::string(keys[i]), Json((*pose)[i]).text(), "--pose"});
  overrides.settings.push_back({"path", "null", "--pose"});
}

}  // namespace

void refuseValue(std::string_view value, std::string_view expected) {
  throw Error(fmt::format("found {}; expected {}", inQuotes(value), expected));
}

int parseInteger(std::string_view value, int least, int most) {
  const auto number = parseNumber<int>(value);
  if (!number || *number < least || *number > most)
    refuseValue(value, fmt::format("a whole number from {} to {}", least, most));
  return *number;
}

Take storeFile(fs::path& target) {
  return [&target](const std::string& value) { target = parseFile(value); };
}

Take storeFile(std::optional<fs::path>& target) {
  return [&target](const std::string& value) { target = parseFile(value); };
}

Take appendTo(std::vector<std::string>& target) {
  return [&target](const std::string& value) { target.push_back(value); };
}

Take appendFileTo(std::vector<fs::path>& target) {
  return [&target](const std::string& value) { target.push_back(parseFile(value)); };
}

Parameter flag(std::string names, std::string help, bool& target) {
  return {std::move(names), "", std::move(help),
          [&target](const std::string& /*none*/) { target = true; }, Kind::Flag};
}

void declareOverrides(Parameters& parameters, Overrides& overrides) {
  const auto set = [&overrides](const std::string& value) {
    const std::size_t equals = value.find('=');
    if (equals == std::string::npos || equals == 0)
      refuseValue(value, "KEY=VALUE, as in player.x=2.5");
    overrides.settings.push_back({value.substr(0, equals), value.substr(equals + 1), "--set"});
  };
  const auto setNamed = [&overrides](const std::string& key) {
    return [&overrides, key](const std::string& value) {
      overrides.settings.push_back({key, Json(value).text(), "--" + key});
    };
  };
  const auto setFov = [&overrides](const std::string& value) {
    const auto fov = parseNumber<double>(value);
    if (!fov) refuseValue(value, "a number of degrees, as in 66 or 72.5");
    overrides.settings.push_back({"fov", Json(*fov).text(), "--fov"});
    overrides.fovIsFixed = true;
  };
  const auto setSize = [&overrides](const std::string& value) {
    const auto size = parseNumbers<std::int64_t>(lowerCase(value), 'x', 2);
    if (!size) refuseValue(value, "WIDTHxHEIGHT, as in 1920x1080");
    overrides.settings.push_back(
        {"resolution", Json::list({size->front(), size->back()}).text(), "--size"});
  };
  parameters.insert(
      parameters.end(),
      {{"--set", "KEY=VALUE", "Set a dotted key of the scene to JSON or a string; repeatable", set,
        Kind::Repeated},
       {"--fisheye", "NAME", allowedNames<Fisheye>(), setNamed("fisheye")},
       {"--projection", "NAME", allowedNames<Projection>(), setNamed("projection")},
       {"--fov", "DEGREES", "The horizontal field of view; beats keyframes", setFov},
       {"--size", "WxH", "The resolution", setSize},
       {"--pose", "X,Y,HEADING", "Place the camera, and drop the path",
        [&overrides](const std::string& value) { setPose(value, overrides); }}});
}

Size parseSize(std::string_view value, int most, std::string_view expected) {
  const auto sides = parseNumbers<int>(lowerCase(value), 'x', 2).value_or(std::vector<int>(2));
  if (std::min(sides[0], sides[1]) < 1 || std::max(sides[0], sides[1]) > most)
    refuseValue(value, fmt::format("{}, each from 1 to {}", expected, most));
  return {sides[0], sides[1]};
}

Rect parseRect(std::string_view value) {
  const auto parts = parseNumbers<int>(value, ',', 4).value_or(std::vector<int>(4));
  if (parts[0] < 0 || parts[1] < 0 || parts[2] < 1 || parts[3] < 1)
    refuseValue(value, "X,Y,WIDTH,HEIGHT in pixels, as in 0,0,100,20");
  return {parts[0], parts[1], parts[2], parts[3]};
}

void declareMachine(Parameters& parameters, Threads& threads, Simd& simd) {
  const auto setThreads = [&threads](const std::string& value) {
    constexpr int kMostThreads = 1024;
    threads = Threads(parseInteger(value, 1, kMostThreads));
  };
  const auto setSimd = [&simd](const std::string& value) {
    const auto target = lowerCase(value) == "auto" ? bestSimd() : parseName<Simd>(value);
    if (std::find(supportedSimd().begin(), supportedSimd().end(), target) ==
        supportedSimd().end()) {
      refuseValue(value,
                  fmt::format("auto, or a target that this machine has: {}", supportedSimdNames()));
    }
    simd = *target;
  };
  parameters.push_back({"--threads", "N", "Threads to use (default: one a core)", setThreads});
  parameters.push_back({"--simd", "TARGET", "auto, " + supportedSimdNames(), setSimd});
}

void declareLimits(Parameters& parameters, CompareLimits& limits) {
  const auto setBudget = [&limits](const std::string& value) {
    limits.maxPixels = PixelBudget::parse(value);
    if (!limits.maxPixels) refuseValue(value, "a whole number, or a share from 0% to 100%");
  };
  const auto addIgnored = [&limits](const std::string& value) {
    if (!limits.ignore) limits.ignore.emplace();
    limits.ignore->push_back(parseRect(value));
  };
  const auto storeShare = [](std::optional<double>& target) {
    return [&target](const std::string& value) {
      target = parseNumber<double>(value);
      if (!kShare.contains(target.value_or(-1))) refuseValue(value, kShare.toString());
    };
  };
  parameters.insert(
      parameters.end(),
      {{"--tolerance", "N", "A channel may be off by N of 255",
        [&limits](const std::string& value) { limits.tolerance = parseInteger(value, 0, 255); }},
       {"--max-pixels", "N|P%", "So many pixels may differ", setBudget},
       {"--ignore", "X,Y,W,H", "Leave out a rectangle; repeatable", addIgnored, Kind::Repeated},
       {"--shift", "N", "A pixel matches if one within N pixels does",
        [&limits](const std::string& value) {
          limits.shift = parseInteger(value, 0, limits::kShift);
        }},
       {"--perceptual", "T", "A pixel differs if its YIQ distance exceeds T (0 to 1)",
        storeShare(limits.perceptual)},
       {"--ignore-antialiasing", "", "Leave out pixels that look anti-aliased",
        [&limits](const std::string& /*none*/) { limits.ignoreAntialiasing = true; }, Kind::Flag},
       {"--ssim", "MIN", "Pictures pass if their mean SSIM is at least MIN (0 to 1)",
        storeShare(limits.ssim)}});
}

Parameter variantParameter(Overrides& overrides) {
  return {"--variant", "NAME", "This test variant of the scene",
          [&overrides](const std::string& value) { overrides.variant = value; }};
}

Parameter backendParameter(std::optional<Backend>& backend) {
  return {"--backend", "NAME",
          "Prefer the goldens in @NAME, and write only there (default: GRIDCAST_BACKEND)",
          [&backend](const std::string& value) { backend.emplace(value); }};
}

Parameter shardParameter(std::string help, std::function<void(Shard)> take) {
  return {"--shard", "K/N", std::move(help), [take = std::move(take)](const std::string& value) {
            const auto parts = parseNumbers<int>(value, '/', 2).value_or(std::vector<int>(2));
            if (parts[0] < 1 || parts[0] > parts[1])
              refuseValue(value, "K/N with K from 1 to N, as in 2/4");
            take({parts[0], parts[1]});
          }};
}

Scene loadAndWarn(const fs::path& file, const Overrides& overrides, Simd simd) {
  Scene scene = loadScene(file, overrides, simd);
  printWarnings(scene.warnings);
  return scene;
}

void ShotArguments::declare(Parameters& parameters) {
  parameters.push_back(
      {"SCENE", "", "A scene file, or - for standard input", storeFile(file), Kind::Required});
  parameters.push_back(
      {"--frame", "N", "This frame of the path, in place of the player",
       [this](const std::string& value) { frame = parseInteger(value, 0, limits::kFrames - 1); }});
  parameters.push_back(variantParameter(overrides));
  declareOverrides(parameters, overrides);
}

Shot ShotArguments::shotIn(const Scene& scene) const {
  return blame({inputName(file), "--frame"}, [&] { return scene.shot(frame); });
}

fs::path ShotArguments::defaultOutput(std::string_view ending) const {
  fs::path name = isStandardStream(file) ? "frame" : file.stem();
  if (overrides.variant) name += pathOf('.' + *overrides.variant);
  return name.concat(ending);
}

Take OutputArguments::store(Channel channel) {
  return [this, channel](const std::string& value) { files[channel] = parseFile(value); };
}

void OutputArguments::declare(Parameters& parameters, const std::string& valueName) {
  const auto setEffort = [this](const std::string& value) {
    effort = parseChoice<PngEffort>(value);
  };
  parameters.insert(
      parameters.end(),
      {{"--png", "fast|small", "How hard to compress (default: fast)", setEffort},
       {"--depth", valueName, "Depth in world units, as .npy or .png", store(Channel::Depth)},
       {"--labels", valueName, "The kind of each pixel's surface, as .npy or .png",
        store(Channel::Labels)},
       {"--ids", valueName, "Each pixel's cell or sprite, as .npy or .png", store(Channel::Ids)}});
}

std::optional<fs::path> valueAmong(std::span<const std::string> words, const std::string& option) {
  std::optional<fs::path> value;
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (words[i] == option && i + 1 < words.size()) value = pathOf(words[i + 1]);
    if (words[i].starts_with(option + '=')) value = pathOf(words[i].substr(option.size() + 1));
  }
  return value;
}

void refuseTerminal(const fs::path& output) {
  if (isStandardOutput(output) && isTerminal(StandardStream::Output)) {
    throw Error("standard output is a terminal; redirect it, or name a file with -o");
  }
}

}  // namespace gridcast::internal::cli

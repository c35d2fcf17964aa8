#pragma once

#include <map>
#include <optional>

#include "base/core/shard.hpp"
#include "base/simd/target.hpp"
#include "base/system/threads.hpp"
#include "command.hpp"
#include "frames/output/output.hpp"
#include "imaging/compare/limits.hpp"
#include "scenes/reader/scene_reader.hpp"
#include "testing/project/golden_place.hpp"

// The options that several commands share, and the parsers of their values.
namespace gridcast::internal::cli {

using Take = std::function<void(const std::string&)>;

[[noreturn]] void refuseValue(std::string_view value, std::string_view expected);
int parseInteger(std::string_view value, int least, int most);
Rect parseRect(std::string_view value);
Size parseSize(std::string_view value, int most, std::string_view expected);

template <class Enum>
Enum parseChoice(std::string_view value) {
  const std::optional<Enum> choice = parseName<Enum>(value);
  if (!choice) refuseValue(value, allowedNames<Enum>());
  return *choice;
}

Take storeFile(fs::path& target);
Take storeFile(std::optional<fs::path>& target);
Take appendTo(std::vector<std::string>& target);
Take appendFileTo(std::vector<fs::path>& target);
Parameter flag(std::string names, std::string help, bool& target);

void declareOverrides(Parameters& parameters, Overrides& overrides);
void declareMachine(Parameters& parameters, Threads& threads, Simd& simd);
void declareLimits(Parameters& parameters, CompareLimits& limits);
Parameter variantParameter(Overrides& overrides);
Parameter backendParameter(std::optional<Backend>& backend);
Parameter shardParameter(std::string help, std::function<void(Shard)> take);

Scene loadAndWarn(const fs::path& file, const Overrides& overrides, Simd simd);

/// A scene, and which of its frames is meant.
struct ShotArguments {
  fs::path file;
  Overrides overrides;
  std::optional<int> frame;

  void declare(Parameters& parameters);
  [[nodiscard]] Scene load(Simd simd) const { return loadAndWarn(file, overrides, simd); }
  [[nodiscard]] Shot shotIn(const Scene& scene) const;

  /// The scene's name and its variant's, with another ending, in the working folder.
  [[nodiscard]] fs::path defaultOutput(std::string_view ending) const;
};

/// What `render` and `path` write.
struct OutputArguments {
  std::map<Channel, fs::path> files;
  PngEffort effort = PngEffort::Fast;

  /// All but the colour's own option. `valueName` is FILE or PATTERN.
  void declare(Parameters& parameters, const std::string& valueName);
  Take store(Channel channel);
};

/// The last value of an option among words that could not be parsed.
std::optional<fs::path> valueAmong(std::span<const std::string> words, const std::string& option);

/// Refuses to send a picture or video to a terminal.
void refuseTerminal(const fs::path& output);

}  // namespace gridcast::internal::cli

#include "import/cub.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "codec/image_reader.hpp"
#include "codec/image_writer.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "import/xpm.hpp"
#include "text/text_file.hpp"
#include "world/world.hpp"

namespace gridcast::internal {
namespace {

/// In the order of Face.
constexpr Names<4> kTextureKeys{"NO", "EA", "SO", "WE"};

/// In the order of their headings.
constexpr std::string_view kStarts = "ESWN";

class CubReader {
 public:
  CubReader(const fs::path& level, Draft& draft) : level_(level), draft_(draft) {}

  void read(std::string_view text) {
    text = text.substr(0, text.find('\n', text.find_last_not_of(" \t\r\n") + 1));
    for (line_ = 1; !text.empty(); ++line_) {
      const std::string_view line = takeLine(text);
      const std::string_view content = trimmed(line);
      const bool isRow = content.find_first_not_of("01NESW \t") == std::string_view::npos ||
                         content.front() == '0' || content.front() == '1';
      if (content.empty() && draft_.rows.empty()) continue;
      if (isRow) {
        readRow(line);
      } else {
        readSetting(content);
      }
    }
    finish();
  }

 private:
  struct Setting {
    std::string_view value;
    Location location;
  };

  [[nodiscard]] Location here() const { return {level_.string(), fmt::format("line {}", line_)}; }

  void readSetting(std::string_view content) {
    const std::string_view key = content.substr(0, content.find_first_of(" \t"));
    if (key != "F" && key != "C" &&
        std::find(kTextureKeys.begin(), kTextureKeys.end(), key) == kTextureKeys.end()) {
      draft_.note(
          fmt::format("left out line {}, which begins with the unknown {}", line_, inQuotes(key)));
    } else if (!settings_.try_emplace(key, Setting{trimmed(content.substr(key.size())), here()})
                    .second) {
      throw Error(here(), fmt::format("found a second {}; each may appear once", key));
    }
  }

  void readRow(std::string_view line) {
    if (line.size() > limits::kMapSide || draft_.rows.size() == limits::kMapSide) {
      throw Error(here(), limits::mapTooLarge());
    }
    const auto y = static_cast<double>(draft_.rows.size());
    std::string& row = draft_.rows.emplace_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    for (std::size_t x = 0; x < row.size(); ++x) {
      const std::size_t start = kStarts.find(row[x]);
      if (start != std::string_view::npos) {
        if (player_)
          throw Error(here(), "found a second start; the map needs exactly one of N, S, E or W");
        player_ = Json::object(
            {{"x", static_cast<double>(x) + 0.5}, {"y", y + 0.5}, {"heading", 90 * start}});
      } else if (row[x] != '0' && row[x] != '1' && row[x] != ' ') {
        throw Error(
            here(),
            fmt::format(
                "found {} in column {}; a map has only 0, 1, spaces and one of N, S, E or W",
                row[x] == '\t' ? "a tab" : inQuotes(validUtf8(row.substr(x, 1))), x + 1));
      }
      if (row[x] != ' ') row[x] = row[x] == '1' ? '#' : '.';
    }
  }

  [[nodiscard]] const Setting& setting(std::string_view key) const {
    const auto found = settings_.find(key);
    if (found != settings_.end()) return found->second;
    throw Error({level_.string()},
                fmt::format("there is no {} line; a level needs NO, SO, WE, EA, F and C", key));
  }

  [[nodiscard]] std::string color(std::string_view key) const {
    const Setting& line = setting(key);
    const auto channels = parseNumbers<std::uint8_t>(line.value, ',', 3);
    if (channels) return toHex({(*channels)[0], (*channels)[1], (*channels)[2]});
    throw Error(line.location,
                fmt::format("found {}; expected three numbers from 0 to 255, as in 220,100,0",
                            inQuotes(line.value)));
  }

  std::string texture(Face face) {
    const Setting& line = setting(kTextureKeys[indexOf(face)]);
    std::error_code error;
    fs::path file = level_.parent_path() / line.value;
    if (!fs::is_regular_file(file, error)) file = fs::path(".") / line.value;
    if (!fs::is_regular_file(file, error)) {
      throw Error(
          line.location,
          fmt::format("the texture {} is neither beside the level nor in the working folder",
                      inQuotes(line.value)));
    }
    draft_.inputs.push_back(file);
    if (extensionOf(file) != ".xpm") {
      blame(line.location, [&] { return readPicture(file, bestSimd()); });
      return draft_.referenceTo(file);
    }
    const Bitmap bitmap = decodeXpm(readFile(file, limits::kSceneBytes).view(), file.string());
    // Named for the face, so that nothing in the level decides where a file is written.
    const fs::path png = draft_.file.parent_path() /
                         fmt::format("{}_textures", draft_.file.stem().string()) /
                         fmt::format("{}.png", nameOf(face));
    draft_.attachments.push_back(
        {png, encodeImage(toImage(bitmap, PixelFormat::Rgba8), {ImageFormat::Png, PngEffort::Small},
                          bestSimd())});
    return draft_.referenceTo(png);
  }

  void finish() {
    if (!player_)
      throw Error({level_.string()},
                  "found no map with a start in it; expected one of N, S, E or W");
    // The exercise has no shading.
    draft_.settings = {
        {"floor", color("F")}, {"ceiling", color("C")}, {"side_shade", 1}, {"player", *player_}};
    Json faces = Json::object();
    for (const Face face : kSides) {
      draft_.textures.emplace_back(nameOf(face), texture(face));
      faces.add(nameOf(face), nameOf(face));
    }
    draft_.legend = {{"#", Json::object({{"wall", faces}})}};
  }

  const fs::path& level_;
  Draft& draft_;
  int line_ = 0;
  std::map<std::string_view, Setting> settings_;
  std::optional<Json> player_;
};

}  // namespace

void importCub(std::string_view bytes, const fs::path& level, Draft& draft) {
  CubReader(level, draft).read(plainText(bytes, level.string()));
}

}  // namespace gridcast::internal

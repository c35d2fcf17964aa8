#include "scenes/import/import.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "parameters.hpp"

namespace gridcast::internal::cli {
namespace {

class Import final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"import", "Turn a Tiled or .cub level, or a grid, into a scene",
            "gridcast import level.tmx -o scenes/level.json"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"LEVEL", "",
          "A .tmx, .tmj, .json or .cub file, a grid of numbers, or a .png, .webp or .bmp",
          storeFile(level_), Parameter::Kind::Required},
         {"-o,--output", "SCENE", "The scene file to write", storeFile(scene_),
          Parameter::Kind::Required},
         {"--symbol", "C=KIND[:IMAGE]",
          "What a symbol of a .cub map is: open, wall, door or sprite",
          [this](const std::string& value) { takeSymbol(value); }, Parameter::Kind::Repeated},
         {"--face-names", "NAME",
          "What NO means in a .cub: the north side of a wall (side), or what one sees looking "
          "north (view)",
          [this](const std::string& value) {
            options_.faceNames = parseChoice<FaceNames>(value);
          }}});
    for (const LayerRole role : kRoles) {
      parameters.push_back({fmt::format("--{}", nameOf(role)), "LAYER",
                            fmt::format("A layer of a Tiled map to take for the {}", nameOf(role)),
                            appendTo(options_.layerNames[indexOfRole(role)]),
                            Parameter::Kind::Repeated});
    }
    parameters.push_back({"--project", "FILE",
                          "The .tiled-project with a map's classes (default: the nearest above it)",
                          storeFile(options_.project)});
    parameters.push_back(
        flag("--force", "Overwrite the scene and textures of an earlier import", force_));
  }

  Exit run() override {
    if (force_) options_.overwrite = Overwrite::Yes;
    for (const std::string& note : importLevel(level_, scene_, options_)) {
      printWarning(fmt::format("{}: {}", textOf(level_), note));
    }
    if (!isStandardOutput(scene_)) printNote(fmt::format("wrote {}", textOf(scene_)));
    return Exit::Success;
  }

 private:
  void takeSymbol(std::string_view value) {
    const std::size_t colon = std::min(value.find(':', 2), value.size());
    const bool isWellFormed =
        value.size() > 2 && value[1] == '=' && value.find_first_of("01 ") != 0;
    const auto kind =
        isWellFormed ? parseName<SymbolKind>(value.substr(2, colon - 2)) : std::nullopt;
    if (!kind || colon + 1 == value.size() || (kind == SymbolKind::Open && colon < value.size())) {
      refuseValue(value,
                  "a symbol other than 0 or 1 and then =open, or =wall, =door or =sprite with an "
                  "optional :IMAGE");
    }
    SymbolMeaning& meaning = options_.symbols[value.front()] = {*kind};
    if (colon < value.size()) meaning.image = pathOf(value.substr(colon + 1));
  }

  ImportOptions options_;
  fs::path level_;
  fs::path scene_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> importCommand() { return std::make_unique<Import>(); }

}  // namespace gridcast::internal::cli

#include "import/import.hpp"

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
        {{"LEVEL", "", "A .tmx, .tmj, .json or .cub file, a grid of numbers, or a .png or .bmp",
          storeFile(level_), Parameter::Kind::Required},
         {"-o,--output", "SCENE", "The scene file to write", storeFile(scene_),
          Parameter::Kind::Required},
         flag("--force", "Overwrite files that exist", force_)});
  }

  Exit run() override {
    for (const std::string& note :
         importLevel(level_, scene_, force_ ? Overwrite::Yes : Overwrite::No)) {
      printWarning(fmt::format("{}: {}", level_.string(), note));
    }
    if (!isStandardOutput(scene_)) printNote(fmt::format("wrote {}", scene_.string()));
    return Exit::Success;
  }

 private:
  fs::path level_;
  fs::path scene_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> importCommand() { return std::make_unique<Import>(); }

}  // namespace gridcast::internal::cli

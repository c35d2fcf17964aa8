#include <fmt/format.h>

#include "console.hpp"
#include "engine/render/renderer.hpp"
#include "parameters.hpp"
#include "testing/recipe/golden_file.hpp"
#include "testing/recipe/recipe.hpp"

namespace gridcast::internal::cli {
namespace {

constexpr std::string_view kStarterScene =
#include "starter.json.inc"
    ;

class Init final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"init", "Write a starter scene with its golden",
            "gridcast init my-suite && cd my-suite && gridcast test"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back(
        {"DIR", "", "Where to put scenes/ and golden/ (default: here)", storeFile(folder_)});
  }

  Exit run() override {
    const fs::path sceneFile = folder_ / "scenes/room.json";
    const fs::path goldenFile = folder_ / "golden/room.png";
    const Ownership ownership;
    constexpr std::string_view kWayOut = "init overwrites nothing, so choose another folder";
    const Permit forScene = ownership.fresh(sceneFile, kWayOut);
    const Permit forGolden = ownership.fresh(goldenFile, kWayOut);
    forScene.write(std::string(kStarterScene));
    ImageCache cache(bestSimd());
    const SourcedScene source(Document::loadScene(sceneFile), {}, cache);
    const Scene& scene = source.scene();
    const Image image = Renderer(scene.world, scene.lens, bestSimd()).render(scene.shot());
    forGolden.write(
        encodeGolden(CaseName("room"), image, source.recipeOf(scene.shot()), bestSimd()));
    if (const fs::path attributes = folder_ / "golden/.gitattributes";
        !isOccupied(resolved(attributes)) && !isOccupied(attributes))
      ownership.fresh(attributes, kWayOut).write("*.png binary\n");
    printNote(fmt::format("wrote {} and {}; now run \"gridcast test\"{}", textOf(sceneFile),
                          textOf(goldenFile),
                          folder_.empty() ? "" : fmt::format(" in {}", textOf(folder_))));
    return Exit::Success;
  }

 private:
  fs::path folder_;
};

}  // namespace

std::unique_ptr<Command> initCommand() { return std::make_unique<Init>(); }

}  // namespace gridcast::internal::cli

#include "fit/fit.hpp"

#include <fmt/format.h>

#include "base/json/writer.hpp"
#include "console.hpp"
#include "fit/fault_list.hpp"
#include "fit/remarks.hpp"
#include "fit/scene_file.hpp"
#include "imaging/codec/image_reader.hpp"
#include "parameters.hpp"

namespace gridcast::internal::cli {
namespace {

Json jsonOf(const fit::Settled& settled) {
  const auto listOf = [](const std::vector<fit::Facet>& facets) {
    Json names = Json::list();
    for (const fit::Facet facet : facets) names.push(nameOf(facet));
    return names;
  };
  return Json::object(
      {{"outline", settled.outline},
       {"fov", settled.fov ? Json::list({settled.fov->least, settled.fov->most}) : Json()},
       {"matching", listOf(settled.matching)},
       {"differing", listOf(settled.differing)}});
}

std::string jsonOf(const fit::FitResult& report, const fs::path& picture) {
  Json settings = Json::object();
  for (const auto& [key, value] : report.settings) settings.add(key, Json::verbatim(value));
  Json faults = Json::list();
  for (const auto& [id, advice, faces, pixels] : report.faults) {
    Json fault = Json::object({{"id", nameOf(id)}, {"pixels", pixels}, {"advice", advice}});
    Json names = Json::list();
    for (const Face face : faces) names.push(nameOf(face));
    faults.push(faces.empty() ? fault : fault.add("faces", names));
  }
  Json quirks = Json::list();
  for (const auto& [id, note] : report.quirks)
    quirks.push(Json::object({{"id", nameOf(id)}, {"note", note}}));
  Json areas = Json::list();
  for (const auto& [box, pixels] : report.areas)
    areas.push(Json::object(
        {{"box", Json::list({box.x, box.y, box.width, box.height})}, {"pixels", pixels}}));
  return Json::object(
             {{"explained", report.isExplained},
              {"settings", settings},
              {"faults", faults},
              {"quirks", quirks},
              {"areas", areas},
              {"settled", report.settled ? jsonOf(*report.settled) : Json()},
              {"pixels_before", report.pixelsBefore},
              {"pixels_after", report.pixelsAfter},
              {"tolerance", report.tolerance},
              {"remarks", Json::list({report.remarks.begin(), report.remarks.end()})},
              {"unsettled", Json::list({report.unsettled.begin(), report.unsettled.end()})},
              {"picture", textOf(picture)}})
      .line();
}

std::string proseOf(const fit::FitResult& report) {
  const auto share = [&](std::int64_t pixels) {
    return fmt::format("{} ({:.2f}%)", withCommas(pixels), 100.0 * pixels / report.pixels);
  };
  std::string verdict = report.isExplained ? "Explained" : "Not explained";
  if (!report.areas.empty()) verdict += " in " + counted(std::ssize(report.areas), "area");
  const bool isClean = report.isExplained && report.faults.empty();
  if (isClean) verdict += ", with no fault";
  if (!report.faults.empty()) verdict += ", with " + counted(std::ssize(report.faults), "fault");
  std::string text = inked(StandardStream::Output, isClean ? Ink::Green : Ink::Red, verdict + '.');
  text += fmt::format(
      " Pixels that differ at a shift of 1 and a tolerance of {}: {} before the fit, {} after.\n",
      report.tolerance, share(report.pixelsBefore), share(report.pixelsAfter));
  for (const auto& [box, pixels] : report.areas)
    text += fmt::format("  {} within {} x {} at ({}, {})\n", counted(pixels, "pixel"), box.width,
                        box.height, box.x, box.y);
  for (const std::string& remark : report.remarks) text += remark + '\n';
  if (report.settled) text += fit::describe(*report.settled);
  for (const auto& [id, advice, faces, pixels] : report.faults)
    text += fmt::format("\n{}{}, {}\n  {}\n", nameOf(id),
                        faces.empty() ? "" : fmt::format(" ({})", fit::listOf(faces)),
                        counted(pixels, "pixel"), advice);
  text += report.isExplained ? "\nSettings:\n" : "\nThe nearest settings:\n";
  for (const auto& [key, value] : report.settings)
    text += fmt::format("  {}: {}\n", key, printable(value));
  if (!report.quirks.empty())
    text += "\nQuirks, which are no faults and which no setting copies:\n";
  for (const auto& [id, note] : report.quirks) text += fmt::format("  {}: {}\n", nameOf(id), note);
  if (!report.unsettled.empty()) text += "\nWhat this view cannot settle:\n";
  for (const std::string& doubt : report.unsettled) text += fmt::format("  {}\n", doubt);
  return text;
}

class Fit final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"fit", "Find another raycaster's conventions and faults from a screenshot",
            "gridcast fit levels/room.json screenshot.png -o scenes/room.json"};
  }

  void declare(Parameters& parameters) override {
    using Kind = Parameter::Kind;
    parameters.insert(
        parameters.end(),
        {{"SCENE", "", "The level, with the pose of the screenshot", storeFile(scene_),
          Kind::Required},
         {"SCREENSHOT", "", "What the other program drew", storeFile(screenshot_), Kind::Required},
         {"-o,--output", "FITTED", "Write the scene that the program should draw",
          storeFile(fitted_)},
         {"--picture", "FILE", "What is unexplained (default: the screenshot's name with .fit.png)",
          storeFile(picture_)},
         {"--crop", "X,Y,W,H", "The part of the screenshot that is the view",
          [this](const std::string& value) { crop_ = parseRect(value); }},
         {"--ignore", "X,Y,W,H", "Leave out a rectangle of the screenshot; repeatable",
          [this](const std::string& value) { ignored_.push_back(parseRect(value)); },
          Kind::Repeated},
         {"--tolerance", "N", "A channel may be off by up to N of 255 (default: 2)",
          [this](const std::string& value) {
            tolerance_ = parseInteger(value, 0, fit::kMostTolerance);
          }},
         flag("--force", "Overwrite a scene FITTED even if it is not from an earlier fit", force_),
         flag("--json", "Print the result as JSON", json_)});
    declareOverrides(parameters, overrides_);
    declareMachine(parameters, threads_, simd_);
  }

  Exit run() override {
    const Document document = Document::loadScene(scene_);
    const Output sheet = pictureOutput(
        picture_,
        pathOf((screenshot_ == "-" ? "screenshot" : textOf(screenshot_.stem())) + ".fit.png"));
    const fs::path& picture = sheet.path;
    const Ownership ownership(inputsOf(document));
    refuseBadOutputs(sheet, ownership);
    Bitmap screenshot = toBitmap(readPicture(screenshot_, simd_).image);
    const Rect crop = cropOf(screenshot.size());
    ImageCache cache(simd_);
    const fit::FitResult report =
        fit::fitScene({document, overrides_, std::move(screenshot), crop, ignored_, tolerance_},
                      cache, threads_, simd_);
    printWarnings(report.warnings);

    writePicture(sheet, toImage(report.sheet), ownership, simd_);
    if (fitted_) permitForFitted(ownership).write(sceneOf(report));
    printOut(json_ ? jsonOf(report, picture) : proseOf(report));
    if (!json_)
      printNote(
          fmt::format("wrote {}{}", fitted_ ? textOf(*fitted_) + " and " : "", textOf(picture)));
    return report.isExplained && report.faults.empty() ? Exit::Success : Exit::Different;
  }

 private:
  [[nodiscard]] std::vector<fs::path> inputsOf(Document document) const {
    std::vector<fs::path> files = document.namedFiles();
    files.push_back(screenshot_);
    overrides_.applyTo(document);
    for (fs::path& file : document.namedFiles()) files.push_back(std::move(file));
    return files;
  }

  [[nodiscard]] Permit permitForFitted(const Ownership& ownership) const {
    if (force_ || fit::isFittedScene(fitted_.value()))
      return ownership.named(*fitted_, FileKind::Scene);
    return ownership.fresh(*fitted_, "it is not as a fit wrote it, so only --force overwrites it");
  }

  void refuseBadOutputs(const Output& sheet, const Ownership& ownership) const {
    if (fitted_ && isStream(scene_))
      throw Error("the fitted scene extends SCENE, so with -o that must be a file");
    std::vector outputs{sheet.permit(ownership).path()};
    if (fitted_) outputs.push_back(permitForFitted(ownership).path());
    if (std::any_of(outputs.begin(), outputs.end(), isStandardOutput))
      throw Error("the result goes to standard output, so no file can");
    refuseSharedOutputs(outputs);
  }

  [[nodiscard]] Rect cropOf(Size size) const {
    const Rect crop = crop_.value_or(Rect{0, 0, size.width, size.height});
    if (crop.width > size.width - crop.x || crop.height > size.height - crop.y)
      throw Error({inputName(screenshot_)},
                  fmt::format("--crop reaches outside the picture, which is {} x {}", size.width,
                              size.height));
    if (std::min(crop.width, crop.height) < fit::kSmallestSide ||
        std::max(crop.width, crop.height) > fit::kLargestSide) {
      throw Error({inputName(screenshot_)},
                  fmt::format("the view is {} x {}; a fit needs from {} to {} pixels a side",
                              crop.width, crop.height, fit::kSmallestSide, fit::kLargestSide));
    }
    return crop;
  }

  [[nodiscard]] std::string sceneOf(const fit::FitResult& report) const {
    const fs::path base =
        fs::proximate(fs::absolute(scene_), fs::absolute(fitted_.value()).parent_path());
    return fit::fittedSceneText(base, report.settings);
  }

  fs::path scene_;
  fs::path screenshot_;
  std::optional<fs::path> fitted_;
  std::optional<fs::path> picture_;
  std::optional<Rect> crop_;
  std::vector<Rect> ignored_;
  int tolerance_ = 2;
  bool force_ = false;
  bool json_ = false;
  Overrides overrides_;
  Threads threads_;
  Simd simd_ = bestSimd();
};

}  // namespace

std::unique_ptr<Command> fitCommand() { return std::make_unique<Fit>(); }

}  // namespace gridcast::internal::cli

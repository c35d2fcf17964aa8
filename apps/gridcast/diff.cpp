#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "folders/folder_diff.hpp"
#include "json/values.hpp"
#include "judge/specimen.hpp"
#include "parameters.hpp"
#include "system/inputs.hpp"

namespace gridcast::internal::cli {
namespace {

void addTo(Json& json, const Comparison& result) {
  json.add("result", nameOf(result.verdict)).add("pixels", result.pixels);
  json.add("max_delta", result.verdict == Verdict::SizeMismatch ? Json() : Json(result.maxDelta));
  json.add("bounds", result.bounds ? toJson(*result.bounds) : Json()).add("psnr", result.psnr);
  const bool wasDecoded = result.sizeA.area() > 0;
  json.add("sizes", wasDecoded ? Json::list({toJson(result.sizeA), toJson(result.sizeB)}) : Json());
}

Json jsonOf(const CaseResult& pair) {
  Json json = Json::object({{"name", pair.name}});
  if (pair.status == Status::Error) return json.add("result", "error").add("message", pair.message);
  addTo(json, pair.comparison.value_or(Comparison{}));
  return json;
}

void noteFilesPassedOver(const std::vector<fs::path>& names) {
  constexpr std::size_t kMostNamed = 5;
  if (names.empty()) return;
  std::string text = "not compared, since they are no pictures: ";
  for (std::size_t i = 0; i < std::min(names.size(), kMostNamed); ++i)
    text.append(i == 0 ? "" : ", ").append(names[i].string());
  if (names.size() > kMostNamed) text += fmt::format(" and {} more", names.size() - kMostNamed);
  printNote(text);
}

class Diff final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"diff", "Compare two images, or two folders of images",
            "gridcast diff golden/room.png room.png -o diff.png --json"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"A", "", "An image, or a folder", storeFile(sides_[0]), Parameter::Kind::Required},
         {"B", "", "Another", storeFile(sides_[1]), Parameter::Kind::Required},
         {"-o,--output", "OUT", "Write a picture of the difference; for folders, a folder of them",
          storeFile(out_)},
         flag("--json", "Print the result as JSON", json_)});
    declareMachine(parameters, threads_, simd_);
    declareLimits(parameters, limits_);
  }

  Exit run() override {
    const auto folders = std::count_if(sides_.begin(), sides_.end(), isFolder);
    if (folders == 1)
      throw Error(
          fmt::format("only one of {} and {} is a folder; expected two images or two folders",
                      sides_[0].string(), sides_[1].string()));
    return folders == 2 ? compareFolders() : compareFiles();
  }

 private:
  [[nodiscard]] std::string describe(const Comparison& result) const {
    return fmt::format("{}: {} ({})", nameOf(result.verdict), result.summary(), limits_.toString());
  }

  [[nodiscard]] Exit compareFiles() const {
    const bool pictureOnStdout = out_ && isStandardOutput(*out_);
    if (pictureOnStdout && json_)
      throw Error("the picture and --json cannot both go to standard output");
    if (out_) {
      refuseTerminal(*out_);
      Inputs(sides_).refuseToOverwrite(*out_);
    }
    std::array<Specimen, 2> files;
    threads_.forEach(
        2, [&](int side, int /*worker*/) { files[side] = readSpecimen(sides_[side], simd_); });
    const auto [result, warnings] = compareSpecimens(files[0], files[1], limits_, simd_);
    printWarnings(warnings);
    if (out_) writeImage(*out_, diffPicture(files[0].picture.image, result, limits_, simd_), simd_);
    Json json = Json::object();
    addTo(json, result);
    print(pictureOnStdout ? Stream::Aside : Stream::Out,
          json_ ? json.add("limits", limits_.toString()).line() : describe(result) + '\n');
    return result.verdict == Verdict::Same ? Exit::Success : Exit::Different;
  }

  [[nodiscard]] Exit compareFolders() const {
    const FolderDiff result = diffFolders({sides_, out_, limits_, threads_, simd_});
    noteFilesPassedOver(result.passedOver);
    std::string text;
    Json files = Json::list();
    int different = 0;
    int unreadable = 0;
    for (const CaseResult& pair : result.run.cases) {
      files.push(jsonOf(pair));
      printWarnings(pair.warnings);
      const std::string name = printable(pair.name);
      if (pair.status == Status::Error) {
        printError(pair.message);
        ++unreadable;
      } else if (!pair.comparison) {
        text += fmt::format("{}: same: not decoded, but the bytes are equal\n", name);
      } else if (pair.status == Status::Fail) {
        text += fmt::format("{}: {}\n", name, describe(*pair.comparison));
        ++different;
      }
    }
    for (std::size_t side = 0; side < sides_.size(); ++side) {
      for (const fs::path& name : result.unmatched[side])
        text += fmt::format("{}: only in {}\n", printable(name.string()),
                            printable(sides_[side].string()));
    }
    const std::size_t unmatched = result.unmatched[0].size() + result.unmatched[1].size();
    const bool isSame = different == 0 && unmatched == 0 && unreadable == 0;
    const Json json = Json::object({{"result", isSame ? "same" : "different"},
                                    {"files", files},
                                    {"limits", limits_.toString()},
                                    {"only_in_a", toJson(result.unmatched[0])},
                                    {"only_in_b", toJson(result.unmatched[1])},
                                    {"not_pictures", toJson(result.passedOver)}});
    printOut(json_ ? json.line()
                   : fmt::format("{}{} same, {} different, {} unmatched{} ({})\n", text,
                                 result.run.cases.size() - different - unreadable, different,
                                 unmatched,
                                 unreadable > 0 ? fmt::format(", {} not compared", unreadable) : "",
                                 limits_.toString()));
    if (unreadable > 0) return Exit::Trouble;
    return isSame ? Exit::Success : Exit::Different;
  }

  std::array<fs::path, 2> sides_;
  std::optional<fs::path> out_;
  CompareLimits limits_;
  Threads threads_;
  Simd simd_ = bestSimd();
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> diffCommand() { return std::make_unique<Diff>(); }

}  // namespace gridcast::internal::cli

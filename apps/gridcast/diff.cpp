#include <fmt/format.h>

#include <algorithm>

#include "base/json/values.hpp"
#include "base/system/interrupt.hpp"
#include "console.hpp"
#include "run_reporter.hpp"
#include "testing/folders/folder_diff.hpp"
#include "testing/project/project.hpp"
#include "testing/results/results_json.hpp"
#include "testing/verdict/verdict.hpp"

namespace gridcast::internal::cli {
namespace {

void addTo(Json& json, const Comparison& result, const CompareLimits& limits) {
  json.add("result", nameOf(result.verdict)).add("pixels", result.pixels);
  json.add("max_delta", result.verdict == Verdict::SizeMismatch ? Json() : Json(result.maxDelta));
  json.add("bounds", result.bounds ? toJson(*result.bounds) : Json()).add("psnr", result.psnr);
  const bool wasDecoded = result.sizeA.area() > 0;
  json.add("sizes", wasDecoded ? Json::list({toJson(result.sizeA), toJson(result.sizeB)}) : Json());
  if (limits.ssim || result.ssim) json.add("ssim", result.ssim ? Json(*result.ssim) : Json());
}

Json jsonOf(const CaseResult& pair, const CompareLimits& limits) {
  Json json = Json::object({{"name", textOf(pair.golden.shared())}});
  if (pair.status == Status::Error) return json.add("result", "error").add("message", pair.message);
  addTo(json, pair.comparison.value_or(Comparison{}), limits);
  return json.add("limits", pair.limits);
}

void noteFilesPassedOver(const std::vector<fs::path>& names, std::string_view reason) {
  constexpr std::size_t kMostNamed = 5;
  if (names.empty()) return;
  std::string text = fmt::format("not compared, since {}: ", reason);
  for (std::size_t i = 0; i < std::min(names.size(), kMostNamed); ++i)
    text.append(i == 0 ? "" : ", ").append(textOf(names[i]));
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
         {"--out", "DIR", "For folders, write a results folder, with A as the goldens",
          storeFile(results_)},
         backendParameter(backend_),
         reporter_.junitParameter(),
         flag("--json", "Print the result as JSON", reporter_.json)});
    declareMachine(parameters, threads_, simd_);
    declareLimits(parameters, limits_);
  }

  void abandon(std::span<const std::string> words) override {
    reporter_.files.folder = kDefaultResults;
    if (valueAmong(words, "--out") || valueAmong(words, "--junit"))
      reporter_.abandon(words, {"--out"});
  }

  Exit run() override {
    const bool wantsReports = results_ || reporter_.files.junit;
    reporter_.files.folder = results_.value_or(kDefaultResults);
    auto earlier = wantsReports ? std::optional(reporter_.begin()) : std::nullopt;
    const auto folders = std::count_if(sides_.begin(), sides_.end(), isFolder);
    if (folders == 1)
      throw Error(
          fmt::format("only one of {} and {} is a folder; expected two images or two folders",
                      textOf(sides_[0]), textOf(sides_[1])));
    if (folders == 2) return compareFolders(std::move(earlier));
    if (backend_) throw Error({"--backend"}, "it needs two folders");
    if (wantsReports)
      throw Error(
          "--out and --junit need two folders; for two images, -o writes a picture of the "
          "difference");
    return comparePictures();
  }

 private:
  [[nodiscard]] static std::string describe(const Comparison& result, const std::string& limits) {
    return fmt::format("{}: {} ({})", nameOf(result.verdict), result.summary(), limits);
  }

  [[nodiscard]] Exit comparePictures() const {
    const bool pictureOnStdout = out_ && isStandardOutput(*out_);
    if (pictureOnStdout && reporter_.json)
      throw Error("the picture and --json cannot both go to standard output");
    const Ownership ownership(std::vector(sides_.begin(), sides_.end()));
    if (out_) {
      refuseTerminal(*out_);
      pictureOutput(out_).permit(ownership);
    }
    std::array<PictureFile, 2> files;
    threads_.forEach(
        2, [&](int side, int /*worker*/) { files[side] = readPictureFile(sides_[side], simd_); });
    const FileComparison compared = compareFiles(files[0], files[1], limits_, simd_);
    const Comparison& result = compared.comparison;
    printWarnings(compared.warnings);
    if (out_)
      writePicture(pictureOutput(out_),
                   diffPicture(compared.imageOfA(files[0]), result, limits_, simd_), ownership,
                   simd_);
    Json json = Json::object();
    addTo(json, result, limits_);
    print(pictureOnStdout ? StandardStream::Error : StandardStream::Output,
          reporter_.json ? json.add("limits", limits_.toString()).line()
                         : describe(result, limits_.toString()) + '\n');
    return result.verdict == Verdict::Same ? Exit::Success : Exit::Different;
  }

  /// `earlier` is there if reports are wanted.
  Exit compareFolders(std::optional<ListedPictures> earlier) {
    const Backend backend = backend_ ? *backend_ : Backend::fromEnvironment();
    const FolderListing listing = listFolders(sides_, backend);
    const Ownership ownership(listing.inputs);
    std::optional<ResultsFolder> folder;
    if (earlier) {
      reporter_.check(ownership);
      folder.emplace(reporter_.files.folder, ownership, std::move(*earlier));
    }
    deferInterrupts();
    const RunResult run = diffFolders({sides_, out_, limits_, backend, threads_, simd_}, listing,
                                      ownership, folder ? &*folder : nullptr);
    noteFilesPassedOver(listing.passedOver, "they are no pictures");
    noteFilesPassedOver(listing.ofNoCase, "folders that begin with @ are those of back ends");
    if (folder) {
      for (const CaseResult& pair : run.cases) reporter_.printCase(pair, run.golden);
      reporter_.publish(run, *folder);
      reporter_.printSummary(run);
    } else {
      printPlainly(run);
    }
    if (reporter_.json) printOut(folderJson(run, listing.passedOver, folder.has_value()).line());
    return exitFor(run);
  }

  [[nodiscard]] Json folderJson(const RunResult& run, const std::vector<fs::path>& passedOver,
                                bool hasResults) const {
    Json files = Json::list();
    Json onlyInB = Json::list();
    for (const CaseResult& pair : run.cases) {
      if (pair.status == Status::Missing) {
        onlyInB.push(textOf(pair.golden.shared()));
      } else {
        files.push(jsonOf(pair, limits_));
      }
    }
    Json json = hasResults ? toJson(run, reporter_.files.folder) : Json::object();
    json.add("result", run.outcome() == Outcome::Green ? "same" : "different").add("files", files);
    json.add("limits", limits_.toString())
        .add("only_in_a", toJson(run.orphans))
        .add("only_in_b", onlyInB);
    return json.add("not_pictures", toJson(passedOver));
  }

  void printPlainly(const RunResult& run) const {
    std::string text;
    const auto addLine = [&](const fs::path& file, const std::string& remark) {
      text += printable(textOf(file) + ": " + remark) + '\n';
    };
    for (const CaseResult& pair : run.cases) {
      printWarnings(pair.warnings);
      if (pair.status == Status::Error) printError(pair.message);
      if (pair.status == Status::Fail)
        addLine(pair.golden.shared(), describe(*pair.comparison, pair.limits));
      if (pair.status == Status::Pass && !pair.comparison)
        addLine(pair.golden.shared(), "same: " + pair.message);
    }
    for (const fs::path& name : run.orphans) addLine(name, "only in " + textOf(sides_[0]));
    for (const CaseResult& pair : run.cases) {
      if (pair.status == Status::Missing)
        addLine(pair.golden.shared(), "only in " + textOf(sides_[1]));
    }
    if (reporter_.json) return;
    const int errors = run.count(Status::Error);
    printOut(fmt::format(
        "{}{} same, {} different, {} unmatched{} ({})\n", text, run.count(Status::Pass),
        run.count(Status::Fail), run.count(Status::Missing) + run.orphans.size(),
        errors > 0 ? fmt::format(", {} not compared", errors) : "", limits_.toString()));
  }

  std::array<fs::path, 2> sides_;
  std::optional<fs::path> out_;
  CompareLimits limits_;
  Threads threads_;
  Simd simd_ = bestSimd();
  std::optional<fs::path> results_;
  std::optional<Backend> backend_;
  RunReporter reporter_;
};

}  // namespace

std::unique_ptr<Command> diffCommand() { return std::make_unique<Diff>(); }

}  // namespace gridcast::internal::cli

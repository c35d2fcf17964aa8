#include <fmt/format.h>

#include <algorithm>

#include "base/json/values.hpp"
#include "base/system/interrupt.hpp"
#include "console.hpp"
#include "run_reporter.hpp"
#include "testing/folders/folder_diff.hpp"
#include "testing/project/project.hpp"
#include "testing/results/results_json.hpp"
#include "testing/revisions/revision_diff.hpp"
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
    return {"diff", "Compare two images, two folders of images, or a folder with its past",
            "gridcast diff golden/room.png room.png -o diff.png --json\n  gridcast diff --git main "
            "--out review"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"A", "", "An image, or a folder", storeFile(sides_[0])},
         {"B", "", "Another", storeFile(sides_[1])},
         {"--git", "REV",
          "Compare the folder A (default: golden) with itself at REV, or in A..B or A...B",
          [this](const std::string& value) { revisions_ = value; }},
         {"-o,--output", "OUT", "Write a picture of the difference; for folders, a folder of them",
          storeFile(options_.differences)},
         {"--out", "DIR", "For folders, write a results folder, with A as the goldens",
          storeFile(results_)},
         backendParameter(backend_),
         reporter_.junitParameter(),
         flag("--json", "Print the result as JSON", reporter_.json)});
    declareMachine(parameters, options_.threads, options_.simd);
    declareLimits(parameters, options_.limits);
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
    if (revisions_) return compareRevisions(std::move(earlier));
    if (sides_[1].empty())
      throw Error(fmt::format("{} is required; see \"gridcast diff --help\"",
                              sides_[0].empty() ? "A" : "B"));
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
    const bool pictureOnStdout = options_.differences && isStandardOutput(*options_.differences);
    if (pictureOnStdout && reporter_.json)
      throw Error("the picture and --json cannot both go to standard output");
    const Ownership ownership(std::vector(sides_.begin(), sides_.end()));
    if (options_.differences) {
      refuseTerminal(*options_.differences);
      pictureOutput(options_.differences).permit(ownership);
    }
    std::array<PictureFile, 2> files;
    options_.threads.forEach(2, [&](int side, int /*worker*/) {
      files[side] = readPictureFile(sides_[side], options_.simd);
    });
    const FileComparison compared =
        compareFiles(files[0], files[1], options_.limits, options_.simd);
    const Comparison& result = compared.comparison;
    printWarnings(compared.warnings);
    if (options_.differences)
      writePicture(pictureOutput(options_.differences),
                   diffPicture(compared.imageOfA(files[0]), result, options_.limits, options_.simd),
                   ownership, options_.simd);
    Json json = Json::object();
    addTo(json, result, options_.limits);
    print(pictureOnStdout ? StandardStream::Error : StandardStream::Output,
          reporter_.json ? json.add("limits", options_.limits.toString()).line()
                         : describe(result, options_.limits.toString()) + '\n');
    return result.verdict == Verdict::Same ? Exit::Success : Exit::Different;
  }

  /// `earlier` is there if reports are wanted.
  void openResults(std::optional<ListedPictures> earlier, const Ownership& ownership,
                   std::optional<ResultsFolder>& folder) const {
    if (!earlier) return;
    reporter_.check(ownership);
    folder.emplace(reporter_.files.folder, ownership, std::move(*earlier), options_.threads);
  }

  Exit compareFolders(std::optional<ListedPictures> earlier) {
    const FolderListing listing =
        listFolders(sides_, backend_ ? *backend_ : Backend::fromEnvironment());
    const Ownership ownership(listing.inputs);
    std::optional<ResultsFolder> folder;
    openResults(std::move(earlier), ownership, folder);
    deferInterrupts();
    const RunResult run = diffFolders(options_, listing, ownership, folder ? &*folder : nullptr);
    noteFilesPassedOver(listing.ofNoCase, "folders that begin with @ are those of back ends");
    return report(run, listing.passedOver, folder);
  }

  Exit compareRevisions(std::optional<ListedPictures> earlier) {
    if (!sides_[1].empty()) throw Error({"--git"}, "it takes one folder at most");
    if (backend_) throw Error({"--backend"}, "--git compares the goldens of all back ends");
    deferInterrupts();
    RevisionDiff diff(*revisions_, sides_[0].empty() ? goldensNamed(kDefaultGoldens) : sides_[0]);
    const Ownership ownership([&] { return diff.inputs(); });
    std::optional<ResultsFolder> folder;
    openResults(std::move(earlier), ownership, folder);
    return report(diff.run(options_, ownership, folder ? &*folder : nullptr), diff.passedOver(),
                  folder);
  }

  Exit report(const RunResult& run, const std::vector<fs::path>& passedOver,
              const std::optional<ResultsFolder>& folder) {
    noteFilesPassedOver(passedOver, "they are no pictures");
    if (folder || revisions_) {
      if (!folder) reporter_.files.folder.clear();
      for (const CaseResult& pair : run.cases) {
        if (!revisions_ || pair.status != Status::Pass) reporter_.printCase(pair, run.golden);
      }
      if (folder) reporter_.publish(run, *folder);
      reporter_.printSummary(run);
    } else {
      printPlainly(run);
    }
    if (reporter_.json) printOut(folderJson(run, passedOver, folder.has_value()).line());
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
        files.push(jsonOf(pair, options_.limits));
      }
    }
    Json json = hasResults || revisions_ ? toJson(run, reporter_.files.folder) : Json::object();
    json.add("result", run.outcome() == Outcome::Green ? "same" : "different").add("files", files);
    json.add("limits", options_.limits.toString())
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
        errors > 0 ? fmt::format(", {} not compared", errors) : "", options_.limits.toString()));
  }

  std::array<fs::path, 2> sides_;
  std::optional<std::string> revisions_;
  DiffOptions options_;
  std::optional<fs::path> results_;
  std::optional<Backend> backend_;
  RunReporter reporter_;
};

}  // namespace

std::unique_ptr<Command> diffCommand() { return std::make_unique<Diff>(); }

}  // namespace gridcast::internal::cli

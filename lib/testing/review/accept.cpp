#include "testing/review/accept.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "imaging/codec/digest.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/codec/media_names.hpp"
#include "imaging/codec/png_notes.hpp"
#include "testing/project/suite_list.hpp"
#include "testing/recipe/golden_file.hpp"
#include "testing/recipe/recipe.hpp"
#include "testing/records/collect.hpp"
#include "testing/records/records.hpp"
#include "testing/report/report_files.hpp"
#include "testing/review/golden_links.hpp"
#include "testing/review/golden_target.hpp"
#include "testing/suite/listed_cases.hpp"

namespace gridcast::internal {
namespace {

std::string goldenFrom(const CaseResult& testCase, const ResultsFolder& folder, Simd simd) {
  const auto picture = testCase.pictures.find(PictureRole::Actual);
  if (picture == testCase.pictures.end()) throw Error("the results have no picture of it");
  const Location where{folder.path() / picture->second.name};
  const std::string png = folder.bytesOf(picture->second);
  if (digestOf(png) != testCase.acceptance->actualDigest)
    throw Error(where, "this is not the picture that the run made");
  const auto decode = [&](std::string_view bytes) {
    return blame(where, [&] { return decodePicture(bytes, simd).image; });
  };
  if (const auto original = readAttachment(png)) {
    decode(*original);
    return std::string(*original);
  }
  const Image image = decode(png);
  const auto recipe = readText(png, kRecipeKeyword);
  if (!recipe || image.format() != PixelFormat::Rgb8 || testCase.golden.ending != ".png")
    throw Error(where, "this is not a picture that gridcast rendered");
  return encodeGolden(testCase.golden.targetName(), image, *recipe, simd);
}

/// `now` and `then` are digests of the file.
void refuseIfChanged(const fs::path& golden, const std::string& now, const std::string& then) {
  if (now == then) return;
  const std::string_view what = now.empty()    ? "is missing, though the run had it"
                                : then.empty() ? "has been added since the run"
                                               : "has changed since the run";
  throw Error(
      {textOf(golden)},
      fmt::format("this golden {}; run the tests again, or name the right folder with --golden",
                  what));
}

void refuseIfChanged(const fs::path& golden, const std::string& then) {
  refuseIfChanged(golden, digestOfFile(golden), then);
}

/// A golden's mark counts from the folder that its run had, which may be a subfolder of this one.
Mark markOfOrphan(const fs::path& folder, const fs::path& name) {
  for (const fs::path& above : upwardsFrom(name.parent_path())) {
    if (Mark mark = goldenMark(CaseName::ofFile(*wayDown(above, name)));
        hasMark(folder / name, mark))
      return mark;
  }
  return goldenMark(CaseName::ofFile(name));
}

RunResult loadToAccept(const fs::path& results) {
  RunResult result = loadResults(results);
  if (result.kind == RunKind::Revisions) throw Error({results}, kNothingToAccept);
  return result;
}

/// One `accept`, which holds the locks of the results and of the goldens.
class Acceptor {
 public:
  explicit Acceptor(const AcceptOptions& options)
      : options_(options),
        lock_(options.results),
        report_{.result = loadToAccept(options.results)},
        goldens_(goldenFolderFor(result_, options.results, options.golden,
                                 options.choice.seen.has_value())),
        pictures_(options.results, ownership_),
        transaction_(goldens_, folderToLock()),
        links_(goldens_, result_) {}

  Accepted run() {
    const bool wasUndone = reopenWhatWasUndone();
    Chosen chosen = choose(result_, options_.choice, options_.results);
    stageRemovals(chosen);
    std::erase_if(chosen.cases, [this](const CaseResult* one) { return isLeftRed(*one); });
    stageGoldens(chosen.cases);
    reportLinks(chosen.passed);
    if (wasUndone || !chosen.cases.empty() || !chosen.removals.empty()) commit(chosen.cases);
    return std::move(report_);
  }

 private:
  [[nodiscard]] fs::path folderToLock() const {
    fs::path folder = outermostGoldenFolder(goldens_);
    if (isSameFile(folder, options_.results))
      throw Error({folder}, "the results need a folder other than that of the goldens");
    return folder;
  }

  /// As by `git checkout`, after an earlier `accept`.
  bool reopenWhatWasUndone() {
    bool wasUndone = false;
    for (CaseResult& testCase : result_.cases) {
      if (!testCase.acceptance || testCase.isOpen() ||
          digestOfFile(goldens_ / testCase.golden.target()) != testCase.acceptance->goldenDigest)
        continue;
      testCase.status = testCase.acceptance->found;
      if (testCase.status == Status::Missing) testCase.message = "there is no golden";
      wasUndone = true;
    }
    for (Removal& removal : result_.removals) {
      if (!removal.isDone || !isOccupied(goldens_ / removal.name)) continue;
      removal.isDone = false;
      if (!removal.equal) result_.orphans.push_back(removal.name);
      wasUndone = true;
    }
    std::sort(result_.orphans.begin(), result_.orphans.end());
    return wasUndone;
  }

  /// Throws an Error if a name from the results may not be written or deleted.
  void checkPlace(const fs::path& name) const {
    if (!isWithin(goldens_, (goldens_ / name).parent_path()))
      throw Error({goldens_ / name},
                  "a link leads from there out of the golden folder; use test --update, or copy "
                  "the picture by hand");
    ownership_.golden(goldens_, name);
  }

  bool isLeftRed(const CaseResult& testCase) {
    try {
      if (!testCase.acceptance)
        throw Error(fmt::format("{}; mend that, and run the tests again", testCase.message));
      if (!testCase.canBeAccepted()) throw Error(testCase.acceptance->refusal);
      if (testCase.acceptance->takesShared && !testCase.golden.backend)
        throw Error("it has no back end, so its golden cannot be deleted");
      if (testCase.acceptance->goldenDigest.empty() &&
          !isReadablePictureName(testCase.golden.target()))
        throw Error("its name is not that of a picture");
      checkPlace(testCase.golden.target());
      return false;
    } catch (const Error& error) {
      report_.leftRed.push_back(
          fmt::format("case {} was not accepted: {}", testCase.name.text(), error.what()));
      return true;
    }
  }

  /// The golden of a case, if only the case of its letters tells it from `name`.
  const fs::path* twinOf(const fs::path& name) {
    if (goldensByKey_.empty()) {
      for (const CaseResult& one : result_.cases)
        goldensByKey_.emplace(keyOfName(textOf(one.golden.target())), one.golden.target());
    }
    const auto found = goldensByKey_.find(keyOfName(textOf(name)));
    return found == goldensByKey_.end() || found->second == name ? nullptr : &found->second;
  }

  void keepOrphan(const fs::path& name, std::string_view why) {
    report_.leftRed.push_back(fmt::format("{} was not deleted: {}", textOf(goldens_ / name), why));
  }

  void stageRemovals(Chosen& chosen) {
    const bool prunes = options_.choice.prunes;
    const std::string obstacle = prunes ? result_.obstacleToPruning() : "";
    if (prunes && !result_.hasPictures())
      throw Error({"--prune"},
                  obstacle + ", so nothing was deleted; see first whether the renderer failed");
    for (const fs::path& name : chosen.keptOrphans) {
      if (result_.kind == RunKind::Folders) {
        keepOrphan(
            name,
            prunes ? "the results do not show that it can be; if it should go, delete it by hand"
                   : fmt::format("{}, and if it should go, add --prune", result_.wordsOnOrphan()));
      } else if (prunes) {
        report_.spared.push_back(goldens_ / name);
      }
    }
    std::erase_if(chosen.removals,
                  [&](Removal* removal) { return !stageRemoval(*removal, obstacle); });
    std::erase_if(result_.orphans, [this](const fs::path& name) {
      const Removal* removal = result_.removalOf(name);
      return removal != nullptr && removal->isDone;
    });
  }

  bool stageRemoval(Removal& removal, const std::string& obstacle) {
    const bool needsMark = result_.kind != RunKind::Folders && !removal.equal;
    try {
      if (!obstacle.empty()) throw Error(obstacle + "; mend them, and run the tests again");
      checkPlace(removal.name);
      if (const fs::path* twin = twinOf(removal.name))
        throw Error(fmt::format("this system takes it for {}; rename it", textOf(*twin)));
      if (removal.equal && !isOfSomeBackend(removal.name))
        throw Error("it is no golden of a back end");
      if (needsMark && !listed_)
        listed_.emplace(goldens_,
                        result_.unlistedSuite.empty() ? "" : goldens_ / result_.unlistedSuite);
      if (const fs::path* link = links_.linkTo(removal.name))
        throw Error(fmt::format("{} is a link to it; replace that by a copy", textOf(*link)));
      if (needsMark && !removal.isDone &&
          listed_->mayHave(CaseName::ofFile(
              wayDown(result_.backend.folder(), removal.name).value_or(removal.name))))
        throw Error("a scene may have its case again; run the tests again");
    } catch (const Error& error) {
      keepOrphan(removal.name, error.what());
      return false;
    }
    removal.isDone = true;
    const fs::path file = goldens_ / removal.name;
    if (!isOccupied(file)) {
      ++report_.doneBefore;
      return true;
    }
    blame({"nothing was accepted or deleted"}, [&] {
      refuseIfChanged(file, removal.digest);
      if (removal.equal) refuseIfChanged(goldens_ / removal.equal->name, removal.equal->digest);
      ownership_.removeGolden(
          goldens_, removal.name,
          needsMark ? std::optional(markOfOrphan(goldens_, removal.name)) : std::nullopt,
          transaction_);
    });
    report_.deleted.push_back(file);
    return true;
  }

  /// Nothing if the golden is as it should be already, through an earlier or a killed `accept`.
  [[nodiscard]] std::optional<std::string> contentFor(const CaseResult& testCase,
                                                      bool mayHaveChanged) const {
    const Acceptance& acceptance = *testCase.acceptance;
    const fs::path file = goldens_ / testCase.golden.target();
    if (!acceptance.sharedDigest.empty())
      refuseIfChanged(goldens_ / testCase.golden.shared(), acceptance.sharedDigest);
    std::string bytes = goldenFrom(testCase, pictures_, options_.simd);
    const std::string now = digestOfFile(file);
    const bool isRight = now == (acceptance.takesShared ? "" : digestOf(bytes));
    if (isRight && !isLink(file)) return std::nullopt;
    if (!isRight && !mayHaveChanged) refuseIfChanged(file, now, acceptance.goldenDigest);
    return bytes;
  }

  void stageGoldens(std::span<CaseResult* const> cases) {
    std::vector<std::optional<std::string>> slots(options_.threads.slots());
    // A link shows what an earlier accept gave the case that it leads to, which is no news.
    std::set<const CaseResult*> followsAccepted;
    for (const CaseResult* testCase : cases) {
      const CaseResult* target = links_.targetOf(*testCase);
      if (target != nullptr && target->acceptance && !target->isOpen() &&
          target->acceptance->goldenDigest == testCase->acceptance->goldenDigest)
        followsAccepted.insert(testCase);
    }
    const auto encode = [&](int index, int slot, int /*worker*/) {
      const CaseResult& testCase = *cases[index];
      blame({"nothing was accepted, because of the case " + testCase.name.text()},
            [&] { slots[slot] = contentFor(testCase, followsAccepted.contains(&testCase)); });
    };
    std::set<std::string> names;
    options_.threads.stream(static_cast<int>(cases.size()), encode, [&](int index, int slot) {
      CaseResult& testCase = *cases[index];
      if (!names.insert(keyOfName(textOf(testCase.golden.target()))).second)
        throw Error(fmt::format("nothing was accepted, because two cases have the golden {}",
                                textOf(testCase.golden.target())));
      testCase.noteAccepted();
      report_.doneBefore += slots[slot] ? 0 : 1;
      if (!slots[slot]) return;
      const Permit golden = ownership_.golden(goldens_, testCase.golden.target());
      const bool takesShared = testCase.acceptance->takesShared;
      if (takesShared) golden.remove(transaction_);
      if (!takesShared) golden.write(std::move(*slots[slot]), transaction_);
      (takesShared ? report_.deleted : report_.written).push_back(golden.path());
    });
  }

  /// A case that passed fails once the golden that its own leads to is replaced.
  void reportLinks(const std::set<const CaseResult*>& chosen) {
    for (const CaseResult& testCase : result_.cases) {
      const CaseResult* target =
          testCase.status == Status::Pass ? links_.targetOf(testCase) : nullptr;
      if (target == nullptr || target->status != Status::Updated || !target->acceptance) continue;
      (chosen.contains(&testCase) ? report_.leftRed : report_.warnings)
          .push_back(
              messageAt({goldens_ / testCase.golden.target()},
                        "this is a link to a golden that was accepted, so run its case again"));
    }
  }

  /// All that can run out of space is written before the first file is replaced.
  void commit(std::span<CaseResult* const> accepted) {
    struct Report {
      explicit Report(const Permit& permit) : file(permit.open()) {}
      OutputFile file;
    };
    std::list<Report> reports;
    makeReports(result_, pictures_, [&](const Permit& permit, const FillReport& fill) {
      fill(reports.emplace_back(permit).file);
    });
    std::set<std::pair<fs::path, fs::path>> suites;
    for (const CaseResult* testCase : accepted)
      suites.emplace(goldens_ / testCase->golden.folder, testCase->acceptance->unlistedSuite);
    for (const auto& [folder, suite] : suites) {
      if (!suite.empty() && addToSuiteList(folder, suite, ownership_))
        report_.writtenList = folder / kSuiteListName;
    }
    transaction_.commit();
    for (Report& report : reports) report.file.commit();
  }

  const AcceptOptions& options_;
  ResultsLock lock_;
  Accepted report_;
  RunResult& result_ = report_.result;
  fs::path goldens_;
  Ownership ownership_;
  ResultsFolder pictures_;
  Transaction transaction_;
  GoldenLinks links_;
  std::optional<ListedCases> listed_;
  std::map<std::string, fs::path> goldensByKey_;
};

}  // namespace

std::string Accepted::tally() const {
  std::string text = fmt::format("{} updated", written.size());
  if (!deleted.empty()) text += fmt::format(", {} pruned", deleted.size());
  if (doneBefore > 0) text += fmt::format(", {} accepted already", doneBefore);
  const auto red = result.count(Status::Fail) + result.count(Status::Missing) +
                   result.count(Status::Error) + (result.orphansFail() ? result.orphans.size() : 0);
  return red > 0 ? fmt::format("{}; {} still red", text, red) : text;
}

Accepted acceptPictures(const AcceptOptions& options) { return Acceptor(options).run(); }

}  // namespace gridcast::internal

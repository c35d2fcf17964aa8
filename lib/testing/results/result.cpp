#include "testing/results/result.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "imaging/codec/media_names.hpp"

namespace gridcast::internal {
namespace {

bool hasNoPicture(const CaseResult& result) {
  return result.acceptance ? result.acceptance->actualDigest.empty()
                           : result.status == Status::Error;
}

}  // namespace

std::vector<std::string> CaseResult::details() const {
  std::vector<std::string> lines{message};
  if (golden.backend && status == Status::Fail) {
    lines.push_back(fmt::format("golden: {}, which is {}", textOf(golden.used()),
                                golden.usesOwn ? "the back end's own" : "shared"));
  }
  if (!explanation || status != Status::Fail) return lines;
  // Only a cause has been confirmed by rendering.
  const std::string label = kind == RunKind::Revisions ? "recipes: " : "cause: ";
  for (const Cause& cause : explanation->causes) {
    if (explanation->hasRecipe) lines.push_back(label + cause.text());
  }
  if (!explanation->changes.empty()) lines.push_back(explanation->changeList());
  for (const Finding& finding : explanation->findings) lines.push_back(finding.text);
  return lines;
}

void CaseResult::noteAccepted() {
  if (status == Status::Missing) message = "new";
  status = Status::Updated;
}

std::string_view CaseResult::statusInWords() const {
  if (kind == RunKind::Revisions && status == Status::Fail) return "changed";
  return kind == RunKind::Revisions && status == Status::Missing ? "added" : nameOf(status);
}

std::string_view RunResult::wordsOnOrphan() const {
  if (kind == RunKind::Folders)
    return "this picture was not produced; see first whether the renderer failed";
  return kind == RunKind::Revisions ? "this picture was removed" : "no case has this golden";
}

void RunResult::listRedundantGoldens() {
  for (const CaseResult& result : cases) {
    if (result.redundant && isUtf8(textOf(result.redundant->name)))
      removals.push_back(*result.redundant);
  }
  std::sort(removals.begin(), removals.end(),
            [](const Removal& a, const Removal& b) { return a.name < b.name; });
}

void sortByName(std::vector<CaseResult>& cases) {
  std::stable_sort(cases.begin(), cases.end(),
                   [](const CaseResult& a, const CaseResult& b) { return a.name < b.name; });
}

bool RunResult::hasPictures() const {
  // A source that lies beside the screenshots, such as an SVG, does not show that a renderer ran.
  const bool lacksPictures = std::any_of(orphans.begin(), orphans.end(), isReadablePictureName);
  return std::any_of(cases.begin(), cases.end(), [&](const CaseResult& result) {
    return !hasNoPicture(result) &&
           (kind != RunKind::Folders || !lacksPictures || isReadablePictureName(result.source));
  });
}

std::string RunResult::obstacleToPruning() const {
  if (!hasPictures()) return "the run produced no picture at all";
  if (kind != RunKind::Folders && std::any_of(cases.begin(), cases.end(), hasNoPicture))
    return "some cases could not be run";
  return "";
}

const Removal* RunResult::removalOf(const fs::path& orphan) const {
  const auto found = std::partition_point(removals.begin(), removals.end(),
                                          [&](const Removal& one) { return one.name < orphan; });
  return found != removals.end() && found->name == orphan ? &*found : nullptr;
}

int RunResult::count(Status status) const {
  return static_cast<int>(std::count_if(
      cases.begin(), cases.end(), [status](const CaseResult& c) { return c.status == status; }));
}

Outcome RunResult::outcome() const {
  if (count(Status::Error) > 0 || !pruneRefusal.empty()) return Outcome::Broken;
  return count(Status::Fail) + count(Status::Missing) > 0 || orphansFail() ? Outcome::Red
                                                                           : Outcome::Green;
}

std::string RunResult::tally() const {
  if (kind == RunKind::Revisions) {
    return fmt::format(
        "{} changed, {} added, {} removed, {} renamed, {} the same{}, from {} to {}",
        count(Status::Fail), count(Status::Missing), orphans.size(), renamed.size(),
        count(Status::Pass),
        count(Status::Error) > 0 ? ", " + counted(count(Status::Error), "error") : "", revisions[0],
        revisions[1]);
  }
  std::string text = fmt::format("{} passed, {} failed", count(Status::Pass), count(Status::Fail));
  if (count(Status::Missing) > 0) text += fmt::format(", {} missing", count(Status::Missing));
  if (count(Status::Error) > 0) text += fmt::format(", {}", counted(count(Status::Error), "error"));
  if (count(Status::Updated) > 0) text += fmt::format(", {} updated", count(Status::Updated));
  if (orphansFail()) text += fmt::format(", {} gone", orphans.size());
  if (pruned) text += fmt::format(", {} pruned", orphans.size());
  if (backend) text += ", on the back end " + backend.name();
  return text;
}

std::string RunResult::commonCause() const {
  // Beside confirmed causes, what failures merely share would mislead.
  const auto isUnexplained = [](const CaseResult& result) {
    return result.status == Status::Fail && result.explanation &&
           !result.explanation->causes.empty() &&
           result.explanation->causes.back().kind >= CauseKind::Renderer;
  };
  if (std::none_of(cases.begin(), cases.end(), isUnexplained)) return "";
  struct Share {
    int failed = 0;
    int passed = 0;
  };
  std::map<std::string, Share> shares;
  for (const CaseResult& result : cases) {
    for (const std::string& trait : result.traits) {
      shares[trait].failed += result.status == Status::Fail ? 1 : 0;
      shares[trait].passed += result.status == Status::Pass ? 1 : 0;
    }
  }
  const int failed = count(Status::Fail);
  const int passed = count(Status::Pass);
  std::string text;
  for (const auto& [trait, share] : shares) {
    if (failed < 2 || share.failed < failed || 4 * share.passed >= passed) continue;
    text += fmt::format("{}all {} failed cases have {}, which {} of the {} that passed have",
                        text.empty() ? "" : "; ", failed, trait, share.passed, passed);
  }
  return text;
}

}  // namespace gridcast::internal

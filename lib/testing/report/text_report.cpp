#include "testing/report/text_report.hpp"

#include <fmt/format.h>

#include "testing/project/project.hpp"
#include "testing/report/report_files.hpp"
#include "testing/results/accept_commands.hpp"

namespace gridcast::internal {
namespace {

std::string indented(std::string_view line) { return fmt::format("        {}\n", printable(line)); }

}  // namespace

std::string TextReport::line(Ink ink, std::string_view label, std::string_view text) const {
  const std::string padded = fmt::format("{:<7}", label);
  return fmt::format("{} {}\n", colour_ ? colour_(ink, padded) : padded, printable(text));
}

std::string TextReport::lineOnSpared(const fs::path& file) const {
  return line(Ink::Yellow, "spared",
              textOf(file) + ": no case has it, but it is not marked as the golden of a scene");
}

std::string TextReport::pictureToSee(const CaseResult& result) const {
  const auto picture =
      result.pictures.find(result.status == Status::Fail ? PictureRole::Diff : PictureRole::Actual);
  return picture == result.pictures.end()
             ? ""
             : indented("see: " + textOf(folder_ / picture->second.name));
}

std::string TextReport::details(const CaseResult& result,
                                const std::optional<fs::path>& golden) const {
  std::string text;
  const std::vector<std::string> lines = result.details();
  for (const std::string& detail : std::span(lines).subspan(1)) text += indented(detail);
  const std::string accept = golden && result.status == Status::Missing
                                 ? AcceptCommands(*golden, folder_).forCase(result)
                                 : "";
  if (!accept.empty()) text += indented("if it is right: " + accept);
  text += pictureToSee(result);
  return result.reproduce.empty() ? text : text + indented("reproduce: " + result.reproduce);
}

std::string TextReport::orphans(const RunResult& result) const {
  const fs::path goldens =
      result.kind == RunKind::Revisions ? fs::path() : goldensNamed(result.golden);
  std::string text;
  for (const fs::path& orphan : result.orphans) {
    const std::string file = textOf(goldens / orphan);
    if (result.pruned) {
      text += line(Ink::Yellow, "pruned", file);
    } else if (result.orphansFail()) {
      text += result.kind == RunKind::Revisions
                  ? line(Ink::Yellow, "removed", file)
                  : line(Ink::Red, "gone", fmt::format("{}: {}", file, result.wordsOnOrphan()));
    } else {
      const bool isMarked = result.removalOf(orphan) != nullptr;
      text += line(
          Ink::Yellow, "orphan",
          file + ": no case has it" + (isMarked ? "" : "; if it should go, delete it by hand"));
    }
  }
  for (const auto& [from, to] : result.renamed)
    text += line(Ink::Green, "renamed", fmt::format("{} to {}", textOf(from), textOf(to)));
  for (const Removal& removal : result.removals) {
    if (removal.equal && !removal.isDone)
      text += line(Ink::Yellow, "equal",
                   textOf(goldens / removal.name) + ": it equals the shared golden");
  }
  const std::string command = AcceptCommands(result.golden, folder_).forRemovals(result);
  return command.empty() ? text : text + indented("if that was meant: " + command);
}

std::string TextReport::groups(const RunResult& result) const {
  const std::vector<Group> all = groupsOf(result);
  std::string text = all.empty() ? "" : "\n";
  const AcceptCommands commands(result.golden, folder_);
  for (const Group& group : std::span(all).first(std::min(all.size(), kMostGroups))) {
    const CaseResult& first = *group.cases.front();
    text += line(
        Ink::Red, "group",
        fmt::format("{}, {}: {}", group.id, counted(std::ssize(group.cases), "case"), group.title));
    text += pictureToSee(first);
    if (result.kind == RunKind::Revisions) continue;
    const std::string command = commands.forGroup(group);
    text += indented(command.empty() ? "it cannot be accepted: " + first.acceptance->refusal
                                     : "if that was meant: " + command);
  }
  if (all.size() > kMostGroups)
    text += fmt::format("The report has {} more groups.\n", all.size() - kMostGroups);
  return text;
}

std::string TextReport::updatesAndErrors(const RunResult& result) const {
  const fs::path goldens = goldensNamed(result.golden);
  std::string text;
  for (const CaseResult& one : result.cases) {
    if (one.status != Status::Updated && one.status != Status::Error) continue;
    text += line(Ink::Yellow, nameOf(one.status),
                 messageAt({(goldens / one.golden.used()).lexically_normal()}, one.message));
  }
  return text;
}

std::string TextReport::summary(const RunResult& result) const {
  std::string text = orphans(result) + groups(result);
  if (const std::string cause = result.commonCause(); !cause.empty())
    text += fmt::format("note: {}\n", printable(cause));
  const std::string report =
      folder_.empty() ? "" : "; report: " + textOf(ReportFiles{folder_}.page());
  return text + printable(result.tally() + report) + '\n';
}

}  // namespace gridcast::internal

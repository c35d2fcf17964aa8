#include "testing/report/plain_page.hpp"

#include <fmt/ranges.h>

#include <functional>

#include "testing/report/page_pictures.hpp"
#include "testing/report/page_room.hpp"

namespace gridcast::internal {
namespace {

constexpr std::size_t kPlainBytes = 2'000'000;

/// Without script, browsers fetch even lazy pictures at once. So only these many groups show their
/// first case, and all else is links.
constexpr std::size_t kIllustratedGroups = 12;

/// A group, or some other list.
struct PlainSection {
  std::string title;  ///< As markup, like all that follows.
  std::string lead;
  std::size_t count = 0;
  std::function<std::string(std::size_t place)> itemAt;
  std::vector<std::string> items;  ///< The first few, or all.
};

std::string_view captionOf(PictureRole role, RunKind kind) {
  if (kind == RunKind::Revisions && role != PictureRole::Diff)
    return role == PictureRole::Golden ? "before" : "after";
  return role == PictureRole::Diff ? "difference" : nameOf(role);
}

std::string plainCase(const CaseResult& testCase) {
  std::string text = fmt::format("<strong>{}</strong>", markupText(testCase.name.text()));
  for (const auto& [role, picture] : testCase.pictures)
    text += fmt::format(R"( <a href="{}">{}</a>)", linkTo(picture), captionOf(role, testCase.kind));
  for (const std::string& line : testCase.details()) text += "<br>" + markupText(line);
  return text;
}

/// Where the script runs, these are hidden, and a lazy picture that is hidden is never fetched.
std::string illustrationOf(const CaseResult& testCase) {
  std::string captions;
  std::string pictures;
  for (const auto& [role, picture] : testCase.pictures) {
    if (role == PictureRole::Map) continue;
    captions += fmt::format("{}{}", captions.empty() ? "" : ", ", captionOf(role, testCase.kind));
    pictures +=
        fmt::format(R"(<a href="{0}"><img loading="lazy" src="{0}" width="320" alt="{1}"></a> )",
                    linkTo(picture), captionOf(role, testCase.kind));
  }
  return fmt::format("<p>{}<br>{} ({})</p>", pictures, markupText(testCase.name.text()), captions);
}

PlainSection sectionOf(std::string title, std::vector<const CaseResult*> cases) {
  const std::size_t count = cases.size();
  return {.title = std::move(title),
          .count = count,
          .itemAt = [cases = std::move(cases)](std::size_t i) { return plainCase(*cases[i]); }};
}

std::string_view titleOfOrphans(const RunResult& result) {
  if (result.kind == RunKind::Revisions) return "removed";
  if (result.pruned) return "pruned";
  return result.orphansFail() ? "not produced" : "without a case";
}

std::vector<PlainSection> sectionsOf(const RunResult& result, std::span<const Group> groups) {
  std::vector<const CaseResult*> broken;
  for (const CaseResult& testCase : result.cases) {
    if (testCase.status == Status::Error && !testCase.isOpen()) broken.push_back(&testCase);
  }
  std::vector<PlainSection> sections{sectionOf("could not be run", broken)};
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const auto& [id, title, cases] = groups[i];
    sections.push_back(sectionOf(markupText(title), cases));
    sections.back().lead = fmt::format(
        "<p>Group {}</p>{}", id, i < kIllustratedGroups ? illustrationOf(*cases.front()) : "");
  }
  sections.push_back(
      {.title = std::string(titleOfOrphans(result)),
       .count = result.orphans.size(),
       .itemAt = [&](std::size_t i) { return markupText(textOf(result.orphans[i])); }});
  const auto renameAt = [&](std::size_t i) {
    return markupText(
        fmt::format("{} to {}", textOf(result.renamed[i].from), textOf(result.renamed[i].to)));
  };
  sections.push_back({.title = "renamed", .count = result.renamed.size(), .itemAt = renameAt});
  std::erase_if(sections, [](const PlainSection& section) { return section.count == 0; });
  return sections;
}

void fillSections(std::vector<PlainSection>& sections) {
  constexpr std::size_t kSectionMarkup = 300;
  PageRoom room(kPlainBytes);
  takeInTurns(sections.size(), [&](std::size_t index, std::size_t place) {
    PlainSection& section = sections[index];
    if (place == section.count) return false;
    std::string item = fmt::format("<li>{}\n", section.itemAt(place));
    const std::size_t opening = 2 * section.title.size() + section.lead.size() + kSectionMarkup;
    if (!room.take(item.size() + (place == 0 ? opening : 0))) return false;
    section.items.push_back(std::move(item));
    return true;
  });
}

std::string itemForRest(std::size_t count) {
  return count == 0 ? ""
                    : fmt::format("<li>and {} more, which results.json lists\n",
                                  withCommas(static_cast<std::int64_t>(count)));
}

}  // namespace

std::string plainPage(const RunResult& result, std::span<const Group> groups) {
  std::vector<PlainSection> sections = sectionsOf(result, groups);
  fillSections(sections);
  const std::size_t unlisted =
      std::erase_if(sections, [](const PlainSection& section) { return section.items.empty(); });
  std::string contents;
  std::string body;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const PlainSection& section = sections[i];
    const std::string heading =
        fmt::format("{}: {}", withCommas(static_cast<std::int64_t>(section.count)), section.title);
    contents += fmt::format("<li><a href=\"#part-{}\">{}</a>\n", i, heading);
    body += fmt::format(
        "<h2 id=\"part-{}\">{}</h2>{}<details{}><summary>List</summary><ul>\n{}{}</ul></details>\n",
        i, heading, section.lead, section.lead.empty() ? " open" : "", fmt::join(section.items, ""),
        itemForRest(section.count - section.items.size()));
  }
  return fmt::format(
      "<h1>gridcast: {}</h1>\n<p>This is the plain form of the report, because its script cannot "
      "run here. For all its views, download the folder and open report.html "
      "there.</p>\n<ul>\n{}{}</ul>\n{}",
      markupText(result.tally()), contents, itemForRest(unlisted), body);
}

}  // namespace gridcast::internal

#include "base/json/writer.hpp"
#include "testing/report/page_pictures.hpp"
#include "testing/report/page_results.hpp"
#include "testing/report/plain_page.hpp"
#include "testing/report/reports.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kPage =
#include "page.html.inc"
    ;
constexpr std::string_view kStyle =
#include "page.css.inc"
    ;
// The standard promises literals of only 65,536 characters, but g++ and clang have no such limit.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
constexpr std::string_view kScript =
#include "page.js.inc"
    ;
#pragma GCC diagnostic pop

/// Pictures get what the other parts leave of this, which is 7 MB or more.
constexpr std::size_t kMostPageBytes = 31'000'000;

Json toJson(const Serving& serving, const fs::path& folder) {
  return Json::object(
      {{"edition", serving.edition}, {"obstacle", serving.obstacle}, {"folder", textOf(folder)}});
}

}  // namespace

void writeHtmlReport(const RunResult& result, const ResultsFolder& pictures, PageForm form,
                     const WritePage& write, const std::optional<Serving>& serving) {
  const std::string frame =
      replaceAll(replaceAll(kPage, "/* style */", kStyle), "/* script */", kScript);
  std::string page;
  std::size_t copied = 0;
  const auto copyFrameUpTo = [&](std::string_view slot) {
    const std::size_t place = frame.find(slot, copied);
    page.append(frame, copied, place - copied);
    copied = place + slot.size();
  };
  const std::vector<Group> groups = groupsOf(result);
  const PageResults results = pageResults(result, groups, form);
  copyFrameUpTo("/* serving */");
  page += scriptText(serving ? toJson(*serving, pictures.path()) : Json());
  copyFrameUpTo("/* results */");
  page += results.json;
  copyFrameUpTo("<!-- plain -->");
  page += plainPage(result, groups);
  copyFrameUpTo("<!-- pictures -->");
  std::optional<PageRoom> room;
  if (form == PageForm::Bounded) room.emplace(kMostPageBytes - page.size());
  write(page);
  writePagePictures(write, result, results.lists, pictures, room);
  write(std::string_view(frame).substr(copied));
}

}  // namespace gridcast::internal

#include <fmt/format.h>

#include <algorithm>

#include "base/core/base64.hpp"
#include "imaging/codec/png_notes.hpp"
#include "testing/report/reports.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kPage =
#include "page.html.inc"
    ;
constexpr std::string_view kStyle =
#include "page.css.inc"
    ;
constexpr std::string_view kScript =
#include "page.js.inc"
    ;

/// Pictures past this are linked, because browsers cannot load a larger page.
constexpr std::size_t kMostEmbeddedBytes = std::size_t{192} << 20;

/// Inside a script element, only "<" can end the text early.
std::string scriptText(const Json& json) { return replaceAll(json.text(), "<", "\\u003c"); }

std::string dataAddress(std::string_view png) {
  return "data:image/png;base64," + encodeBase64(png);
}

std::string linkTo(const fs::path& name) {
  std::string address = "./";
  for (const unsigned char byte : textOf(name))
    address += byte == '/' ? "/" : fmt::format("%{:02x}", byte);
  return address;
}

/// Those that the overview shows come first, so that they are there while the rest still loads.
std::vector<const CaseResult*> inOrderOfNeed(const RunResult& result) {
  constexpr std::size_t kExamples = 5;  // As in overview.js.
  std::vector<const CaseResult*> first;
  std::vector<const CaseResult*> later;
  for (const Group& group : groupsOf(result)) {
    const auto split =
        group.cases.begin() + static_cast<std::ptrdiff_t>(std::min(kExamples, group.cases.size()));
    first.insert(first.end(), group.cases.begin(), split);
    later.insert(later.end(), split, group.cases.end());
  }
  for (const CaseResult& testCase : result.cases) {
    if (!testCase.isOpen()) later.push_back(&testCase);
  }
  first.insert(first.end(), later.begin(), later.end());
  return first;
}

/// Each picture is the text of an element of its own, and is decoded only when it is looked at.
void appendPictures(std::string& page, const RunResult& result, const ResultsFolder& pictures) {
  const auto append = [&](std::string_view kind, std::ptrdiff_t index, const std::string& address) {
    page.append(fmt::format(R"(<script type="text/plain" id="{}-{}">)", kind, index))
        .append(address)
        .append("</script>\n");
  };
  std::size_t spooled = 0;
  for (const CaseResult& testCase : result.cases) {
    for (const auto& entry : testCase.pictures)
      spooled += entry.second.spooled.value_or(Spool::Piece{}).size;
  }
  page.reserve(page.size() + std::min(spooled, kMostEmbeddedBytes) * 3 / 2);
  std::size_t embedded = 0;
  for (const CaseResult* testCase : inOrderOfNeed(result)) {
    const bool isEmbedded = embedded < kMostEmbeddedBytes;
    for (const auto& [role, picture] : testCase->pictures) {
      const std::string png = isEmbedded ? withoutAttachment(pictures.bytesOf(picture)) : "";
      embedded += png.size();
      append(nameOf(role), testCase - result.cases.data(),
             isEmbedded ? dataAddress(png) : linkTo(picture.name));
    }
  }
  for (std::ptrdiff_t index = 0; index < std::ssize(result.orphans); ++index) {
    const auto png = result.orphanPictures.find(result.orphans[index]);
    if (png != result.orphanPictures.end()) append("orphan", index, dataAddress(png->second));
  }
}

}  // namespace

std::string htmlReport(const RunResult& result, const ResultsFolder& pictures) {
  const std::string frame =
      replaceAll(replaceAll(kPage, "/* style */", kStyle), "/* script */", kScript);
  const std::size_t results = frame.find("<!-- results -->");
  const std::size_t end = frame.find("<!-- pictures -->");
  std::string page = frame.substr(0, results);
  page += fmt::format(R"(<script type="application/json" id="results">{}</script>)",
                      scriptText(toJson(result, "")));
  page += frame.substr(results, end - results);
  appendPictures(page, result, pictures);
  page += frame.substr(end);
  return page;
}

}  // namespace gridcast::internal

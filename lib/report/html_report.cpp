#include <fmt/format.h>

#include "core/base64.hpp"
#include "report/reports.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kPage =
#include "report.html.inc"
    ;
constexpr std::string_view kStyle =
#include "report.css.inc"
    ;
constexpr std::string_view kScript =
#include "report.js.inc"
    ;

/// Pictures past this are linked, or browsers would choke on the page.
constexpr std::size_t kMostEmbeddedBytes = std::size_t{192} << 20;

/// Inside a script element, only "<" can end the text early.
std::string scriptText(const Json& json) { return replaceAll(json.text(), "<", "\\u003c"); }

/// Each picture is the text of an element of its own, and is decoded only when it is looked at.
void writePictures(OutputFile& page, const fs::path& folder, const RunResult& result,
                   const ResultsFolder& pictures) {
  std::size_t embedded = 0;
  for (std::size_t index = 0; index < result.cases.size(); ++index) {
    for (const auto& [evidence, picture] : result.cases[index].pictures) {
      std::string address;
      if (embedded < kMostEmbeddedBytes) {
        const std::string bytes = pictures.bytesOf(picture);
        embedded += bytes.size();
        address = "data:image/png;base64," + encodeBase64(bytes);
      } else {
        for (const unsigned char byte : picture.file.lexically_relative(folder).string()) {
          address += byte == '/' ? "/" : fmt::format("%{:02x}", byte);
        }
      }
      page.write(fmt::format("<script type=\"text/plain\" id=\"{}-{}\">{}</script>\n",
                             nameOf(evidence), index, address));
    }
  }
}

}  // namespace

bool isHtmlReport(const fs::path& file) {
  constexpr std::size_t kHeadBytes = 1024;
  return readStart(file, kHeadBytes).find("<title>gridcast report</title>") != std::string::npos;
}

void writeHtmlReport(const fs::path& file, const RunResult& result, const ResultsFolder& pictures) {
  constexpr std::string_view kDataMarker = "<!-- data -->";
  const std::string frame =
      replaceAll(replaceAll(kPage, "/* style */", kStyle), "/* script */", kScript);
  const std::size_t data = frame.find(kDataMarker);
  OutputFile page(file);
  page.write(frame.substr(0, data));
  page.write(fmt::format("<script type=\"application/json\" id=\"results\">{}</script>\n",
                         scriptText(toJson(result))));
  writePictures(page, file.parent_path(), result, pictures);
  page.write(frame.substr(data + kDataMarker.size()));
  page.commit();
}

}  // namespace gridcast::internal

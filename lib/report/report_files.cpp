#include "report/report_files.hpp"

#include "report/reports.hpp"
#include "results/results_json.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kPageName = "report.html";
constexpr std::string_view kSummaryName = "summary.md";
constexpr std::array kReportNames{kPageName, kSummaryName, kResultsName, kOrphanPicturesName};

bool isOurReport(const fs::path& file) {
  return isHtmlReport(file) || isMarkdownSummary(file) || isResultsJson(file);
}

}  // namespace

bool mayWriteReport(const fs::path& folder, std::string_view name) {
  return folder == kDefaultResults || readStart(folder / name, 1).empty() ||
         isOurReport(folder / name);
}

void makeReports(const RunResult& result, const ResultsFolder& pictures, const TakeReport& take) {
  take(kPageName, htmlReport(result, pictures));
  take(kSummaryName, markdownSummary(result));
  if (!result.orphanPictures.empty()) take(kOrphanPicturesName, orphanPicturesJson(result).line());
  take(kResultsName, toJson(result, "").line());  // Last, since it says that the folder is whole.
}

fs::path ReportFiles::page() const { return folder / kPageName; }

std::vector<fs::path> ReportFiles::all() const {
  std::vector<fs::path> files;
  if (junit) files.push_back(*junit);
  for (const std::string_view name : kReportNames) {
    if (mayWriteReport(folder, name)) files.push_back(folder / name);
  }
  return files;
}

void ReportFiles::withdraw() const {
  for (const std::string_view name : kReportNames) {
    if (isOurReport(folder / name)) removeFile(resolved(folder / name));
  }
  if (junit && !isStream(*junit) && isJunitReport(*junit)) removeFile(resolved(*junit));
  if (!mayWriteReport(folder, kPageName)) {
    throw Error({page().string()},
                "this file is not a report of gridcast's; move it, or choose another folder for "
                "the results");
  }
}

void ReportFiles::refuseForeignJunit() const {
  if (!junit || isStream(*junit) || readStart(*junit, 1).empty() || isJunitReport(*junit)) return;
  throw Error({junit->string()},
              "this file is not a JUnit report of gridcast's; move it, or choose another name");
}

Warnings ReportFiles::publish(const RunResult& result, const ResultsFolder& pictures) const {
  Warnings warnings;
  pictures.publish(result, [&] {
    makeReports(result, pictures, [&](std::string_view name, std::string_view bytes) {
      if (mayWriteReport(folder, name)) return writeFile(folder / name, bytes);
      warnings.push_back(
          messageAt({folder / name},
                    "this file is not gridcast's, so it was kept and that report is not written"));
    });
    if (junit) writeFile(*junit, junitReport(result));
  });
  return warnings;
}

}  // namespace gridcast::internal

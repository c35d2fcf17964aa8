#include "testing/report/report_files.hpp"

#include "testing/results/results_json.hpp"

namespace gridcast::internal {
namespace {

struct ReportName {
  std::string_view name;
  Purpose purpose;

  // NOLINTNEXTLINE(modernize-use-nodiscard)
  Permit permitIn(const fs::path& folder, const Ownership& ownership) const {
    return ownership.chosen(folder / name, {purpose}, kOtherResultsFolder);
  }
};
constexpr ReportName kPageFile{"report.html", Purpose::ReportPage};
constexpr ReportName kSummaryFile{"summary.md", Purpose::Summary};
constexpr ReportName kOrphansFile{kOrphanPicturesName, Purpose::ResultsJson};
constexpr ReportName kResultsFile{kResultsName, Purpose::ResultsJson};
constexpr std::array kReportFiles{kResultsFile, kOrphansFile, kSummaryFile, kPageFile};

}  // namespace

void makeReports(const RunResult& result, const ResultsFolder& pictures, const TakeReport& take,
                 PageForm pageForm) {
  const auto permitFor = [&](const ReportName& report) {
    return report.permitIn(pictures.path(), pictures.ownership());
  };
  const auto add = [&](const ReportName& report, std::string_view bytes) {
    take(permitFor(report), [bytes](OutputFile& file) { file.write(bytes); });
  };
  take(permitFor(kPageFile), [&](OutputFile& file) {
    writeHtmlReport(result, pictures, pageForm, [&](std::string_view part) { file.write(part); });
  });
  add(kSummaryFile, markdownSummary(result, pictures.path()));
  if (!result.orphanPictures.empty()) add(kOrphansFile, orphanPicturesJson(result).line());
  add(kResultsFile, toJson(result, "").line());
}

fs::path ReportFiles::page() const { return folder / kPageFile.name; }

std::vector<fs::path> ReportFiles::all() const {
  std::vector<fs::path> files;
  if (junit) files.push_back(*junit);
  for (const ReportName& report : kReportFiles) files.push_back(folder / report.name);
  return files;
}

void ReportFiles::withdraw() const {
  const Ownership ownership;
  for (const auto& [name, purpose] : kReportFiles)
    ownership.removeIfOwned(resolved(folder / name), {purpose});
  if (junit && !isStream(*junit)) ownership.removeIfOwned(resolved(*junit), {Purpose::Junit});
}

void ReportFiles::check(const Ownership& ownership) const {
  if (junit) ownership.named(*junit, FileKind::Junit);
  for (const ReportName& report : kReportFiles) report.permitIn(folder, ownership);
}

void ReportFiles::publish(const RunResult& result, const ResultsFolder& pictures) const {
  pictures.publish(result, [&] { write(result, pictures); });
}

void ReportFiles::write(const RunResult& result, const ResultsFolder& pictures) const {
  const auto writeFile = [](const Permit& permit, const FillReport& fill) {
    OutputFile file = permit.open();
    fill(file);
    file.commit();
  };
  makeReports(result, pictures, writeFile, pageForm);
  if (junit) pictures.ownership().named(*junit, FileKind::Junit).write(junitReport(result));
}

}  // namespace gridcast::internal

#include "accept_output.hpp"

#include "console.hpp"
#include "run_reporter.hpp"

namespace gridcast::internal::cli {
namespace {

void printChanges(const Accepted& accepted) {
  const TextReport report = textReport({});
  std::string text;
  for (const fs::path& file : accepted.written)
    text += report.line(Ink::Yellow, "updated", textOf(file));
  for (const fs::path& file : accepted.deleted)
    text += report.line(Ink::Yellow, "pruned", textOf(file));
  for (const fs::path& file : accepted.spared) text += report.lineOnSpared(file);
  printOut(text);
  noteWrittenList(accepted.writtenList);
  if (text.empty() && accepted.doneBefore == 0 && accepted.leftRed.empty())
    printNote("none of the chosen cases has a picture to accept");
}

}  // namespace

void printAccepted(const Accepted& accepted, const fs::path& results) {
  printChanges(accepted);
  printOut(textReport(results).groups(accepted.result) + accepted.tally() + '\n');
  printWarnings(accepted.result.warnings);
  printWarnings(accepted.warnings);
  for (const std::string& message : accepted.leftRed) printError(message);
}

}  // namespace gridcast::internal::cli

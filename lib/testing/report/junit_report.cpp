#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/text/text_file.hpp"
#include "testing/report/reports.hpp"

namespace gridcast::internal {
namespace {

/// XML 1.0 has no way to write control characters, U+FFFE or U+FFFF.
std::string xmlText(std::string_view text) {
  return replaceAll(replaceAll(validUtf8(printable(text)), "\xef\xbf\xbe", "\ufffd"),
                    "\xef\xbf\xbf", "\ufffd");
}

/// No `file` attribute: the schema of the xUnit plugin for Jenkins does not allow one.
void addCase(pugi::xml_node suite, const CaseResult& result) {
  pugi::xml_node node = suite.append_child("testcase");
  node.append_attribute("name") = xmlText(result.name.text()).c_str();
  node.append_attribute("classname") = "gridcast";
  node.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
  if (result.status == Status::Updated) {
    node.append_child("system-out").text() =
        xmlText(fmt::format("updated the golden {}: {}", textOf(result.golden.target()),
                            result.message))
            .c_str();
  }
  if (!isFailure(result.status)) return;
  pugi::xml_node problem = node.append_child(result.status == Status::Error ? "error" : "failure");
  problem.append_attribute("type") = std::string(nameOf(result.status)).c_str();
  problem.append_attribute("message") = xmlText(result.message).c_str();
  std::string text;
  for (const std::string& line : result.details()) text += xmlText(line) + '\n';
  if (!result.reproduce.empty()) text += "reproduce: " + xmlText(result.reproduce);
  problem.text() = text.c_str();
}

}  // namespace

std::string junitReport(const RunResult& result) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  pugi::xml_node suite = all.append_child("testsuite");
  double seconds = 0;
  for (const CaseResult& testCase : result.cases) {
    addCase(suite, testCase);
    seconds += testCase.seconds;
  }
  const std::size_t gone = result.orphansFail() ? result.orphans.size() : 0;
  for (std::size_t i = 0; i < gone; ++i) {
    addCase(suite, {.name = CaseName::ofPath(result.orphans[i]),
                    .status = Status::Fail,
                    .message = std::string(result.wordsOnOrphan())});
  }
  for (pugi::xml_node node : {all, suite}) {
    node.append_attribute("name") = "gridcast";
    node.append_attribute("tests") = result.cases.size() + gone;
    node.append_attribute("failures") =
        result.count(Status::Fail) + result.count(Status::Missing) + gone;
    node.append_attribute("errors") = result.count(Status::Error);
    node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
  }
  suite.append_attribute("skipped") = 0;
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace gridcast::internal

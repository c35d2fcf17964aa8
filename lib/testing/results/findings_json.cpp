#include "testing/results/findings_json.hpp"

namespace gridcast::internal {
namespace {

void writeFindingLists(Json& object, std::span<const Finding> findings) {
  Json texts = Json::list();
  Json topics = Json::list();
  Json kinds = Json::list();
  for (const Finding& finding : findings) {
    texts.push(finding.text);
    topics.push(finding.topic);
    kinds.push(nameOf(finding.kind));
  }
  object.add("findings", texts).add("topics", topics).add("finding_kinds", kinds);
}

std::vector<Finding> readFindingLists(const Node& object) {
  std::vector<Node> texts;
  if (object["findings"]) texts = object["findings"].items("a list");
  const std::size_t count = texts.size();
  const std::vector<Node> topics = object["topics"].items("a topic for each finding", count, count);
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < count; ++i)
    findings.push_back({FindingKind::Other, texts[i].text(), topics[i].text()});
  if (const Node list = object["finding_kinds"]) {
    const std::vector<Node> kinds = list.items("a kind for each finding", count, count);
    for (std::size_t i = 0; i < count; ++i)
      findings[i].kind = parseName<FindingKind>(kinds[i].text()).value_or(FindingKind::Other);
  }
  return findings;
}

}  // namespace

void writeFindings(Json& testCase, const Explanation& explanation) {
  writeFindingLists(testCase, explanation.findings);
  if (explanation.superseded.empty()) return;
  Json superseded = Json::object();
  writeFindingLists(superseded, explanation.superseded);
  testCase.add("superseded", superseded);
}

void readFindings(const Node& testCase, Explanation& explanation) {
  explanation.findings = readFindingLists(testCase);
  if (const Node superseded = testCase["superseded"])
    explanation.superseded = readFindingLists(superseded);
}

}  // namespace gridcast::internal

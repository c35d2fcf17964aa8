#include "json/values.hpp"
#include "report/reports.hpp"

namespace gridcast::internal {
namespace {

Json toJson(const Change& change) {
  Json json = Json::object({{"kind", change.kindName()},
                            {"cell", change.cell ? toJson(*change.cell) : Json()},
                            {"face", change.face ? Json(nameOf(*change.face)) : Json()},
                            {"pixels", change.pixels},
                            {"moved", change.moved}});
  if (change.sprite) json.add("sprite", *change.sprite);
  return json;
}

}  // namespace

Json toJson(const CaseResult& result) {
  Json json = Json::object({{"name", result.name},
                            {"status", nameOf(result.status)},
                            {"pixels", result.pixels},
                            {"scene", result.source.string()},
                            {"limits", result.limits},
                            {"message", result.message}});
  if (result.status == Status::Fail) {
    Json changes = Json::list();
    if (const auto& explanation = result.explanation) {
      for (const Change& change : explanation->changes) changes.push(toJson(change));
      json.add("nature", nameOf(explanation->nature));
      json.add("findings",
               Json::list({explanation->findings.begin(), explanation->findings.end()}));
    }
    json.add("changes", changes);
  }
  if (!isFailure(result.status)) return json;
  Json pictures = Json::object();
  for (const auto& [evidence, picture] : result.pictures)
    pictures.add(nameOf(evidence), picture.file.string());
  return json.add("pictures", pictures).add("reproduce", result.reproduce);
}

Json toJson(const RunResult& result) {
  Json cases = Json::list();
  for (const CaseResult& testCase : result.cases) cases.push(toJson(testCase));
  const std::string cause = result.commonCause();
  return Json::object({{"cases", cases},
                       {"orphans", toJson(result.orphans)},
                       {"spared", toJson(result.spared)},
                       {"pruned", result.pruned},
                       {"common_cause", cause.empty() ? Json() : Json(cause)}});
}

}  // namespace gridcast::internal

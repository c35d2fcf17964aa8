#include "testing/results/results_json.hpp"

#include <functional>

#include "base/core/base64.hpp"
#include "base/json/values.hpp"
#include "testing/project/filter.hpp"
#include "testing/results/findings_json.hpp"
#include "testing/results/groups.hpp"
#include "testing/results/seen.hpp"

namespace gridcast::internal {
namespace {

Json textOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Items, class Convert>
Json listOf(const Items& items, Convert convert) {
  Json list = Json::list();
  for (const auto& item : items) list.push(std::invoke(convert, item));
  return list;
}

Json changeJson(const Change& change) {
  Json json = Json::object({{"kind", change.kindName()},
                            {"cell", change.cell ? toJson(*change.cell) : Json()},
                            {"face", change.face ? Json(nameOf(*change.face)) : Json()},
                            {"pixels", change.pixels},
                            {"moved", change.moved}});
  if (change.sprite) json.add("sprite", *change.sprite);
  return json;
}

Json causeJson(const Cause& cause) {
  Json json = Json::object({{"kind", nameOf(cause.kind)}});
  if (cause.kind == CauseKind::Setting)
    json.add("key", cause.key)
        .add("from", Json::verbatim(cause.from))
        .add("to", Json::verbatim(cause.to));
  if (!cause.file.empty()) json.add("file", cause.file);
  if (!cause.name.empty()) json.add("name", cause.name);
  if (cause.kind == CauseKind::Map)
    json.add("cells", listOf(cause.cells, [](Cell cell) { return toJson(cell); }));
  return json;
}

void addFailure(Json& json, const Comparison& comparison, const Explanation& explanation) {
  json.add("sizes", Json::list({toJson(comparison.sizeA), toJson(comparison.sizeB)}));
  json.add("bounds", comparison.bounds ? toJson(*comparison.bounds) : Json());
  if (explanation.nature) json.add("nature", nameOf(*explanation.nature));
  writeFindings(json, explanation);
  json.add("changes", listOf(explanation.changes, changeJson));
  json.add("has_recipe", explanation.hasRecipe)
      .add("causes", listOf(explanation.causes, causeJson));
  json.add("cause_texts", listOf(explanation.causes, &Cause::text));
}

void addPlace(Json& json, const CaseResult& result) {
  const auto& [name, ending, backend, folder, usesOwn] = result.golden;
  json.add("golden", textOf(result.golden.used()));
  if (!backend && folder.empty() && name == result.name && ending == ".png") return;
  json.add("place", Json::object({{"name", name.text()},
                                  {"ending", ending},
                                  {"backend", textOrNull(backend.name())},
                                  {"folder", textOrNull(textOf(folder))},
                                  {"uses_own", usesOwn}}));
}

Json provenanceJson(const std::optional<Provenance>& provenance) {
  if (!provenance) return {};
  const auto& [runner, run, test, picture, hasClashed, results, base, time] = *provenance;
  return Json::object({{"runner", runner},
                       {"run", run},
                       {"test", test},
                       {"picture", picture},
                       {"has_clashed", hasClashed},
                       {"results", textOf(results)},
                       {"base", textOf(base)},
                       {"time", time}});
}

Json caseJson(const CaseResult& result, const fs::path& folder) {
  Json json = Json::object({{"name", result.name.text()},
                            {"status", nameOf(result.status)},
                            {"pixels", result.pixels},
                            {"scene", textOf(result.source)},
                            {"limits", result.limits},
                            {"message", result.message},
                            {"traits", Json::list({result.traits.begin(), result.traits.end()})}});
  addPlace(json, result);
  if (result.comparison && result.comparison->ssim) json.add("ssim", *result.comparison->ssim);
  if (result.explanation) addFailure(json, result.comparison.value(), *result.explanation);
  if (!isFailure(result.status) && result.pictures.empty()) return json;
  Json pictures = Json::object();
  for (const auto& [role, picture] : result.pictures)
    pictures.add(nameOf(role), textOf(folder / picture.name));
  json.add("pictures", pictures).add("reproduce", result.reproduce);
  if (!result.acceptance) return json;
  const auto& [found, goldenDigest, actualDigest, refusal, unlistedSuite, sharedDigest,
               takesShared] = *result.acceptance;
  return json.add(result.isOpen() ? "accept" : "accepted",
                  Json::object({{"filter", literalFilter(result.name)},
                                {"ending", result.golden.ending},
                                {"golden_digest", textOrNull(goldenDigest)},
                                {"actual_digest", actualDigest},
                                {"refusal", textOrNull(refusal)},
                                {"found", nameOf(found)},
                                {"unlisted_suite", textOrNull(textOf(unlistedSuite))},
                                {"shared_digest", textOrNull(sharedDigest)},
                                {"takes_shared", takesShared},
                                {"seen_part", Seen::partOf(result)}}));
}

Json groupJson(const Group& group, const RunResult& result) {
  Seen seen(result.golden);
  for (const CaseResult* testCase : group.cases) seen.add(*testCase);
  const auto nameOfCase = [](const CaseResult* testCase) { return testCase->name.text(); };
  return Json::object({{"id", group.id},
                       {"title", group.title},
                       {"cases", listOf(group.cases, nameOfCase)},
                       {"seen", seen.text()}});
}

Json removalJson(const Removal& removal) {
  return Json::object({{"name", textOf(removal.name)},
                       {"filter", literalFilter(CaseName::ofPath(removal.name))},
                       {"digest", removal.digest},
                       {"equals", removal.equal ? Json(textOf(removal.equal->name)) : Json()},
                       {"shared_digest", removal.equal ? Json(removal.equal->digest) : Json()},
                       {"done", removal.isDone},
                       {"seen_part", Seen::partOf(removal)}});
}

Json renameJson(const Rename& rename) {
  return Json::object({{"from", textOf(rename.from)}, {"to", textOf(rename.to)}});
}

Json sourcesJson(const std::optional<Sources>& sources) {
  if (!sources) return {};
  return Json::object({{"scenes", sources->scenes}, {"goldens", textOrNull(sources->goldens)}});
}

}  // namespace

Json toJson(const RunResult& result, const fs::path& folder) {
  return Json::object(
      {{"version", kResultsVersion},
       {"cases",
        listOf(result.cases, [&](const CaseResult& one) { return caseJson(one, folder); })},
       {"groups",
        listOf(groupsOf(result), [&](const Group& one) { return groupJson(one, result); })},
       {"orphans", toJson(result.orphans)},
       {"removals", listOf(result.removals, removalJson)},
       {"removal_obstacle", textOrNull(result.removals.empty() ? "" : result.obstacleToPruning())},
       {"renamed", listOf(result.renamed, renameJson)},
       {"revisions", result.kind == RunKind::Revisions
                         ? Json::list({result.revisions[0], result.revisions[1]})
                         : Json()},
       {"spared", toJson(result.spared)},
       {"pruned", result.pruned},
       {"prune_refusal", textOrNull(result.pruneRefusal)},
       {"common_cause", textOrNull(result.commonCause())},
       {"kind", nameOf(result.kind)},
       {"golden", textOf(result.golden)},
       {"shard", Json::list({result.shard.number, result.shard.count})},
       {"suite", result.suite},
       {"sources", sourcesJson(result.sources)},
       {"backend", textOrNull(result.backend.name())},
       {"unlisted_suite", textOrNull(textOf(result.unlistedSuite))},
       {"record", provenanceJson(result.provenance)},
       {"seen_part", Seen(result.golden).text()}});
}

Json orphanPicturesJson(const RunResult& result) {
  Json pictures = Json::object();
  for (const auto& [name, png] : result.orphanPictures)
    pictures.add(textOf(name), encodeBase64(png));
  return Json::object({{"version", kResultsVersion}, {"orphan_pictures", pictures}});
}

}  // namespace gridcast::internal

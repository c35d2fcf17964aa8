#include "testing/report/page_results.hpp"

#include <algorithm>

#include "base/json/values.hpp"
#include "testing/project/filter.hpp"
#include "testing/report/page_pictures.hpp"
#include "testing/report/page_room.hpp"
#include "testing/results/seen.hpp"

namespace gridcast::internal {
namespace {

constexpr std::size_t kBytesForFailures = 14'000'000;
constexpr std::size_t kBytesForOrphans = 2'000'000;
constexpr std::size_t kBytesForRenames = 1'000'000;
constexpr std::size_t kBytesForGreenCases = 4'000'000;

/// Inside a script element, only "<" can end the text early.
constexpr std::string_view kEscapedLess = "\\u003c";

/// As an item of a list.
std::size_t bytesInPage(const Json& json) {
  const std::string& text = json.text();
  const std::size_t escapes = std::count(text.begin(), text.end(), '<');
  return text.size() + escapes * (kEscapedLess.size() - 1) + std::string_view(", ").size();
}

/// For texts that have no bound of their own.
std::string shortNote(const std::string& text) {
  constexpr std::size_t kLongest = 4096;
  return text.size() <= kLongest ? text : std::string(cutShort(text, kLongest)) + "...";
}

Json namedItem(const CaseName& name) {
  Json json = Json::object({{"name", name.text()}});
  if (const std::string filter = literalFilter(name); filter != name.text())
    json.add("filter", filter);
  return json;
}

void addExplanation(Json& json, const Explanation& explanation) {
  constexpr std::size_t kMostChanges = 15;
  Json findings = Json::list();
  Json changes = Json::list();
  for (const Finding& finding : explanation.findings) findings.push(finding.text);
  for (std::size_t i = 0; i < std::min(explanation.changes.size(), kMostChanges); ++i) {
    const Change& change = explanation.changes[i];
    changes.push(Json::list({change.surfaceName(), change.pixels, change.moved}));
  }
  json.add("findings", findings).add("changes", changes);
  json.add("change_count", explanation.changes.size());
  if (!explanation.hasRecipe) return;
  Json causes = Json::list();
  for (const Cause& cause : explanation.causes) causes.push(cause.text());
  json.add("cause_texts", causes);
}

Json pageCase(const CaseResult& testCase, const RunResult& result) {
  Json json = namedItem(testCase.name);
  json.add("status", nameOf(testCase.status)).add("message", testCase.message);
  if (const GoldenPlace& place = testCase.golden; place.backend) {
    json.add("place", Json::object({{"backend", place.backend.name()},
                                    {"golden", textOf(place.used())},
                                    {"uses_own", place.usesOwn}}));
  }
  if (!isFailure(testCase.status) && testCase.pictures.empty()) return json;
  Json links = Json::object();
  for (const auto& [role, picture] : testCase.pictures) links.add(nameOf(role), linkTo(picture));
  json.add("index", &testCase - result.cases.data()).add("pictures", links);
  json.add("pixels", testCase.pixels).add("reproduce", testCase.reproduce);
  if (const auto tolerance = plainTolerance(testCase)) json.add("tolerance", *tolerance);
  if (testCase.comparison && testCase.comparison->bounds)
    json.add("bounds", toJson(*testCase.comparison->bounds));
  if (testCase.explanation) addExplanation(json, *testCase.explanation);
  if (!testCase.isOpen()) return json;
  return json.add("accept", Json::object({{"digest", testCase.acceptance->actualDigest},
                                          {"refusal", testCase.acceptance->refusal},
                                          {"seen_part", Seen::partOf(testCase)}}));
}

/// A title cuts long values short, so those causes also come whole.
Json causesOf(const Group& group) {
  const CaseResult& first = *group.cases.front();
  if (first.acceptance->found != Status::Fail || !first.explanation->hasRecipe)
    return Json::list({Json::object({{"text", group.title}})});
  Json causes = Json::list();
  for (const Cause& cause : first.explanation->causes) {
    Json json = Json::object({{"text", cause.text()}});
    if (cause.wholeText() != cause.text()) json.add("whole", shortNote(cause.wholeText()));
    causes.push(json);
  }
  for (const Finding& finding : first.explanation->findings) {
    if (accountsForAllPixels(finding.kind)) causes.push(Json::object({{"text", finding.topic}}));
  }
  return causes;
}

/// Items that are not listed can still be accepted together, by the digest of them all.
struct Unlisted {
  explicit Unlisted(const RunResult& result) : seen(result.golden) {}

  [[nodiscard]] Json json() const {
    return count == 0 ? Json() : Json::object({{"count", count}, {"seen", seen.text()}});
  }

  std::size_t count = 0;
  Seen seen;
};

/// The cases of a group or of a status, and the first of them as JSON.
struct CaseListing {
  const Group* group = nullptr;
  std::vector<const CaseResult*> cases;
  std::vector<Json> listed;

  [[nodiscard]] std::size_t unlistedCount() const { return cases.size() - listed.size(); }
};

CaseListing listingOf(const RunResult& result, Status status) {
  CaseListing listing;
  for (const CaseResult& testCase : result.cases) {
    if (testCase.status == status && !testCase.isOpen()) listing.cases.push_back(&testCase);
  }
  return listing;
}

Json pageGroup(const CaseListing& listing, const RunResult& result) {
  Unlisted unlisted(result);
  unlisted.count = listing.unlistedCount();
  for (const CaseResult* testCase : std::span(listing.cases).last(unlisted.count))
    unlisted.seen.add(*testCase);
  return Json::object({{"id", listing.group->id},
                       {"title", listing.group->title},
                       {"causes", causesOf(*listing.group)},
                       {"cases", Json::list(listing.listed)},
                       {"unlisted", unlisted.json()}});
}

void listCases(std::span<CaseListing> listings, const RunResult& result, PageRoom room) {
  takeInTurns(listings.size(), [&](std::size_t list, std::size_t place) {
    CaseListing& listing = listings[list];
    if (place == listing.cases.size()) return false;
    Json json = pageCase(*listing.cases[place], result);
    const bool opensGroup = place == 0 && listing.group != nullptr;
    if (!room.take(bytesInPage(json) + (opensGroup ? bytesInPage(pageGroup(listing, result)) : 0)))
      return false;
    listing.listed.push_back(std::move(json));
    return true;
  });
}

/// Adds the orphans and then the back ends' copies of shared goldens. Returns how many of those
/// copies there are.
std::size_t addOrphans(Json& json, const RunResult& result, PageRoom room) {
  Json listed = Json::list();
  Unlisted unlisted(result);
  const auto add = [&](const fs::path& name, const Removal* removal) {
    Json item = namedItem(CaseName::ofPath(name));
    if (result.orphanPictures.contains(name)) item.add("has_picture", true);
    if (removal != nullptr && removal->equal) item.add("equals", textOf(removal->equal->name));
    if (removal != nullptr) item.add("seen_part", Seen::partOf(*removal));
    if (unlisted.count == 0 && room.take(bytesInPage(item))) {
      listed.push(item);
      return;
    }
    ++unlisted.count;
    if (removal != nullptr) unlisted.seen.add(*removal);
  };
  for (const fs::path& name : result.orphans) add(name, result.removalOf(name));
  std::size_t copies = 0;
  for (const Removal& removal : result.removals) {
    if (!removal.equal || removal.isDone) continue;
    add(removal.name, &removal);
    ++copies;
  }
  json.add("orphans", listed).add("unlisted_orphans", unlisted.json());
  return copies;
}

void addRevisions(Json& json, const RunResult& result, PageRoom room) {
  Json listed = Json::list();
  for (const auto& [from, to] : result.renamed) {
    const Json item = Json::object({{"from", textOf(from)}, {"to", textOf(to)}});
    if (room.take(bytesInPage(item))) listed.push(item);
  }
  json.add("revisions",
           Json::list({shortNote(result.revisions[0]), shortNote(result.revisions[1])}))
      .add("renamed", listed);
}

Json runFacts(const RunResult& result) {
  return Json::object(
      {{"kind", nameOf(result.kind)},
       {"golden", shortNote(textOf(result.golden))},
       {"backend", result.backend.name()},
       {"shard", Json::list({result.shard.number, result.shard.count})},
       {"pruned", result.pruned},
       {"prune_refusal", shortNote(result.pruneRefusal)},
       {"removal_obstacle", result.removals.empty() ? "" : result.obstacleToPruning()},
       {"common_cause", shortNote(result.commonCause())},
       {"seen_part", Seen(result.golden).text()}});
}

}  // namespace

std::string scriptText(const Json& json) { return replaceAll(json.text(), "<", kEscapedLess); }

PageResults pageResults(const RunResult& result, std::span<const Group> groups, PageForm form) {
  const auto roomOf = [form](std::size_t bytes) {
    return PageRoom(form == PageForm::Standalone ? SIZE_MAX : bytes);
  };
  std::vector<CaseListing> red{listingOf(result, Status::Error)};
  for (const Group& group : groups) red.push_back({&group, group.cases});
  std::array green{listingOf(result, Status::Updated), listingOf(result, Status::Pass)};
  listCases(red, result, roomOf(kBytesForFailures));
  listCases(green, result, roomOf(kBytesForGreenCases));

  PageResults page;
  Json listedGroups = Json::list();
  Json otherCases = Json::list();
  std::size_t open = 0;
  std::size_t unlistedGroups = 0;
  const auto add = [&](const CaseListing& listing) {
    page.lists.push_back(listing.cases);
    page.lists.back().resize(listing.listed.size());
    if (listing.group == nullptr) {
      for (const Json& item : listing.listed) otherCases.push(item);
      return;
    }
    open += listing.cases.size();
    if (listing.listed.empty()) ++unlistedGroups;
    if (!listing.listed.empty()) listedGroups.push(pageGroup(listing, result));
  };
  std::for_each(red.begin(), red.end(), add);
  std::for_each(green.begin(), green.end(), add);

  Json json = runFacts(result);
  if (result.kind == RunKind::Revisions) addRevisions(json, result, roomOf(kBytesForRenames));
  const std::size_t copies = addOrphans(json, result, roomOf(kBytesForOrphans));
  Json counts = Json::object({{result.pruned ? "pruned" : "orphan", result.orphans.size()},
                              {"redundant", copies},
                              {"renamed", result.renamed.size()}});
  for (const Status status :
       {Status::Pass, Status::Fail, Status::Missing, Status::Error, Status::Updated})
    counts.add(nameOf(status), result.count(status));
  json.add("counts", counts).add("open", open).add("groups", listedGroups).add("cases", otherCases);
  json.add("unlisted", Json::object({{"groups", unlistedGroups},
                                     {"error", red[0].unlistedCount()},
                                     {"updated", green[0].unlistedCount()},
                                     {"pass", green[1].unlistedCount()}}));
  page.json = scriptText(json);
  return page;
}

}  // namespace gridcast::internal

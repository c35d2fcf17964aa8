#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/core/base64.hpp"
#include "base/json/node.hpp"
#include "base/json/parser.hpp"
#include "ownership/marks.hpp"
#include "testing/results/findings_json.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal {
namespace {

class StoredFile {
 public:
  explicit StoredFile(const fs::path& file)
      : tree_(parseJson(readFile(file, limits::kImageBytes).view(), textOf(file))),
        origins_{{"", {textOf(file)}}} {
    const Node version = root()["version"];
    if (version.integer(1, INT32_MAX) > kResultsVersion)
      version.fail(fmt::format("this gridcast reads results up to version {}", kResultsVersion));
  }

  [[nodiscard]] Node root() const { return {&tree_, origins_}; }

 private:
  nlohmann::json tree_;
  Origins origins_;
};

std::string optionalText(const Node& node) { return node ? node.text() : ""; }
std::vector<Node> optionalItems(const Node& list) {
  return list ? list.items("a list") : std::vector<Node>{};
}
int readCount(const Node& node) { return node.integer(0, INT32_MAX); }

Cell readCell(const Node& node) {
  const auto parts = node.items("[x, y]", 2, 2);
  return {readCount(parts[0]), readCount(parts[1])};
}

/// `ending` follows it in the name of a file.
const std::string& readInnerName(const Node& node, const std::string& ending = "") {
  const std::string file = node.text("a name") + ending;
  const std::vector<std::string_view> parts = split(file, '/');
  const auto leadsAstray = [](std::string_view part) {
    return part.empty() || part == "." || part == "..";
  };
  // Windows also knows backslashes and drive letters.
  const bool readsOtherwise = pathOf(file).has_root_path() || textOf(pathOf(file)) != file;
  if (std::any_of(parts.begin(), parts.end(), leadsAstray) || readsOtherwise ||
      file.find('\0') != std::string::npos)
    node.expected("a name that stays inside its folder");
  return node.text();
}

std::vector<fs::path> readInnerNames(const Node& list) {
  std::vector<fs::path> names;
  for (const Node& name : optionalItems(list)) names.push_back(pathOf(readInnerName(name)));
  return names;
}

Change readChange(const Node& node) {
  Change change;
  if (node["kind"].text() != change.kindName()) change.kind = node["kind"].name<SurfaceKind>();
  if (node["cell"]) change.cell = readCell(node["cell"]);
  if (node["face"]) change.face = node["face"].name<Face>();
  if (node["sprite"]) change.sprite = readCount(node["sprite"]);
  change.pixels = readCount(node["pixels"]);
  change.moved = readCount(node["moved"]);
  return change;
}

Cause readCause(const Node& node) {
  Cause cause{.kind = node["kind"].name<CauseKind>(),
              .key = optionalText(node["key"]),
              .file = optionalText(node["file"]),
              .name = optionalText(node["name"])};
  if (cause.kind == CauseKind::Setting) {
    cause.from = node["from"].dump();
    cause.to = node["to"].dump();
  }
  for (const Node& cell : optionalItems(node["cells"])) cause.cells.push_back(readCell(cell));
  return cause;
}

void readFailure(const Node& node, CaseResult& result) {
  const auto sizes = node["sizes"].items("two sizes", 2, 2);
  Comparison& comparison = result.comparison ? *result.comparison : result.comparison.emplace();
  comparison.sizeA = sizes[0].size(limits::kImageSide);
  comparison.sizeB = sizes[1].size(limits::kImageSide);
  if (node["bounds"]) comparison.bounds = node["bounds"].rect();

  Explanation& explanation = result.explanation.emplace();
  explanation.hasRecipe = node["has_recipe"].boolean(false);
  if (node["nature"]) explanation.nature = node["nature"].name<ChangeNature>();
  readFindings(node, explanation);
  for (const Node& change : optionalItems(node["changes"]))
    explanation.changes.push_back(readChange(change));
  for (const Node& cause : optionalItems(node["causes"]))
    explanation.causes.push_back(readCause(cause));
}

Backend readBackend(const Node& node) {
  return blame(node.location(), [&] { return Backend(optionalText(node)); });
}

GoldenPlace readPlace(const Node& testCase) {
  const Node place = testCase["place"];
  const Node name = place ? place["name"] : testCase["name"];
  const Node ending = testCase["accept"] ? testCase["accept"]["ending"] : place["ending"];
  GoldenPlace golden{.ending = ending ? ending.text() : ".png",
                     .backend = readBackend(place["backend"])};
  golden.name = CaseName(readInnerName(name, golden.ending));
  if (place["folder"]) golden.folder = pathOf(readInnerName(place["folder"]));
  golden.usesOwn = place["uses_own"].boolean(false);
  return golden;
}

Removal readRemoval(const Node& node) {
  Removal removal{pathOf(readInnerName(node["name"])), node["digest"].text()};
  if (node["equals"])
    removal.equal = {pathOf(readInnerName(node["equals"])), node["shared_digest"].text()};
  removal.isDone = node["done"].boolean(false);
  return removal;
}

Provenance readProvenance(const Node& node) {
  return {.runner = node["runner"].text(),
          .run = node["run"].text(),
          .test = node["test"].text(),
          .picture = node["picture"].text(),
          .hasClashed = node["has_clashed"].boolean(false),
          .results = pathOf(node["results"].text()),
          .base = pathOf(node["base"].text()),
          .time = node["time"].number({0, kInfinity})};
}

CaseResult readCase(const Node& node) {
  CaseResult result{.name = CaseName(readInnerName(node["name"], ".png")),
                    .source = pathOf(node["scene"].text()),
                    .status = node["status"].name<Status>(),
                    .pixels = readCount(node["pixels"]),
                    .message = node["message"].text(),
                    .limits = node["limits"].text(),
                    .golden = readPlace(node),
                    .reproduce = optionalText(node["reproduce"])};
  for (const Node& trait : optionalItems(node["traits"])) result.traits.push_back(trait.text());
  if (node["ssim"]) result.comparison.emplace().ssim = node["ssim"].number(kAnyNumber);
  const Node accept = node[result.status == Status::Updated ? "accepted" : "accept"];
  const auto found = accept["found"].name<Status>(result.status);
  if (found == Status::Fail || result.status == Status::Fail || node["sizes"])
    readFailure(node, result);
  for (const PictureRole role : kPictureRoles) {
    if (const Node picture = node["pictures"][nameOf(role)])
      result.pictures[role] = {pathOf(readInnerName(picture))};
  }
  if (!accept && result.status != Status::Fail && result.status != Status::Missing) return result;
  if (!isFailure(found)) accept["found"].expected("fail, missing or error");
  result.acceptance = {found,
                       optionalText(accept["golden_digest"]),
                       accept["actual_digest"].text(),
                       optionalText(accept["refusal"]),
                       pathOf(optionalText(accept["unlisted_suite"])),
                       optionalText(accept["shared_digest"]),
                       accept["takes_shared"].boolean(false)};
  return result;
}

void readOrphanPictures(const fs::path& file, RunResult& result) {
  if (!hasMark(file, {Purpose::ResultsJson})) return;
  const StoredFile stored(file);
  for (const fs::path& orphan : result.orphans) {
    const Node picture = stored.root()["orphan_pictures"][textOf(orphan)];
    if (const auto png = picture ? decodeBase64(picture.text()) : std::nullopt)
      result.orphanPictures[orphan] = *png;
  }
}

}  // namespace

RunResult readResults(const fs::path& folder) {
  if (!isPlainFile(folder / kResultsName)) {
    throw Error({textOf(folder)},
                fmt::format("there is no {} here; expected the results folder of a run that came "
                            "to its end, or that gridcast report has been run on",
                            kResultsName));
  }
  RunResult result = readResultsFile(folder / kResultsName);
  readOrphanPictures(folder / kOrphanPicturesName, result);
  return result;
}

RunResult readResultsFile(const fs::path& file) {
  const StoredFile stored(file);
  const Node root = stored.root();
  const auto shard = root["shard"].items("[K, N]", 2, 2);
  const int shards = shard[1].integer(1, INT32_MAX);
  RunResult result{.kind = root["kind"].name<RunKind>(),
                   .golden = pathOf(root["golden"].text()),
                   .backend = readBackend(root["backend"]),
                   .shard = {shard[0].integer(1, shards), shards},
                   .suite = root["suite"].text(),
                   .unlistedSuite = pathOf(optionalText(root["unlisted_suite"])),
                   .orphans = readInnerNames(root["orphans"]),
                   .spared = readInnerNames(root["spared"]),
                   .pruned = root["pruned"].boolean(false),
                   .pruneRefusal = optionalText(root["prune_refusal"])};
  for (const Node& testCase : root["cases"].items("a list of cases"))
    result.cases.emplace_back(readCase(testCase)).kind = result.kind;
  for (const Node& rename : optionalItems(root["renamed"]))
    result.renamed.push_back({pathOf(rename["from"].text()), pathOf(rename["to"].text())});
  if (const Node revisions = root["revisions"])
    result.revisions = {revisions.at(0).text(), revisions.at(1).text()};
  for (const Node& removal : optionalItems(root["removals"]))
    result.removals.push_back(readRemoval(removal));
  if (const Node sources = root["sources"])
    result.sources = {sources["scenes"].text(), optionalText(sources["goldens"])};
  if (root["record"]) result.provenance = readProvenance(root["record"]);
  return result;
}

}  // namespace gridcast::internal

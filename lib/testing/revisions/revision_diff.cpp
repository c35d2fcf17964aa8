#include "testing/revisions/revision_diff.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "imaging/codec/digest.hpp"
#include "imaging/codec/png_notes.hpp"
#include "testing/explain/recipe_changes.hpp"
#include "testing/explain/run_findings.hpp"
#include "testing/revisions/renames.hpp"
#include "testing/run/run_cases.hpp"

namespace gridcast::internal {
namespace {

fs::path wayFromTop(const Git& git, const fs::path& folder) {
  if (const auto way = wayDown(git.top(), resolved(folder))) return *way;
  throw Error({folder}, "this is not in the repository at " + textOf(git.top()));
}

std::vector<fs::path> onlyIn(const Snapshot& one, const Snapshot& other) {
  std::vector<fs::path> names;
  for (const auto& entry : one.ids()) {
    if (!other.ids().contains(entry.first)) names.push_back(entry.first);
  }
  return names;
}

/// Empty unless the file can be decoded whole.
std::string digestOfPixels(const fs::path& file, Simd simd) {
  try {
    const Picture picture = readPictureFile(file, simd).picture;
    if (picture.omission) return "";
    Digest digest;
    digest.add(picture.image.size().width, picture.image.size().height);
    digest.addBytes(
        widened(picture.image, std::max(picture.image.format(), PixelFormat::Rgba8)).bytes());
    return digest.text();
  } catch (const Error&) {
    return "";
  }
}

KeyOfPicture pixelKeys(const Snapshot& snapshot, const std::vector<fs::path>& names,
                       const DiffOptions& options) {
  std::map<fs::path, std::string> keys;
  for (const fs::path& name : names) keys[name];
  options.threads.forEach(static_cast<int>(names.size()), [&](int index, int /*worker*/) {
    keys.at(names[index]) = digestOfPixels(snapshot.fileOf(names[index]), options.simd);
  });
  return [keys = std::move(keys)](const fs::path& name) { return keys.at(name); };
}

void explainByRecipes(const Pair& pair, Explanation& explanation) {
  const auto before = readText(pair.golden->bytes.view(), kRecipeKeyword);
  const auto after = readText(pair.actual.bytes.view(), kRecipeKeyword);
  if (const auto changes =
          before && after ? changesBetweenRecipes(*before, *after) : std::nullopt) {
    explanation.causes = *changes;
    explanation.hasRecipe = true;
  }
}

}  // namespace

RevisionDiff::RevisionDiff(const std::string& revisions, fs::path folder)
    : folder_(std::move(folder)),
      range_(blame({"--git"}, [&] { return findRevisions(git_, revisions); })),
      before_(git_, wayFromTop(git_, folder_), range_.before),
      after_(git_, wayFromTop(git_, folder_), range_.after) {
  if (before_.ids().empty() && after_.ids().empty())
    throw Error({folder_}, "git knows no image in this folder, in either revision");
}

std::vector<fs::path> RevisionDiff::inputs() const {
  std::vector<fs::path> files;
  for (const auto& entry : after_.ids()) files.push_back(folder_ / entry.first);
  return files;
}

std::vector<fs::path> RevisionDiff::passedOver() const {
  std::set<fs::path> names = before_.otherFiles();
  names.insert(after_.otherFiles().begin(), after_.otherFiles().end());
  std::erase_if(names, [](const fs::path& name) { return !deservesMention(name); });
  return {names.begin(), names.end()};
}

/// A golden's mark holds its name, so one that was made again under another has other bytes.
void RevisionDiff::findRenames(const DiffOptions& options, RunResult& result) {
  std::vector<fs::path>& removed = result.orphans = onlyIn(before_, after_);
  std::vector<fs::path> added = onlyIn(after_, before_);
  result.renamed = takeRenames(
      removed, [&](const fs::path& name) { return before_.ids().at(name); }, added,
      [&](const fs::path& name) { return after_.ids().at(name); });

  std::vector<fs::path> changed;
  for (const auto& [name, id] : after_.ids()) {
    if (before_.ids().contains(name) && before_.ids().at(name) != id) changed.push_back(name);
  }
  for (const auto& [snapshot, unmatched] : {std::pair(&before_, &removed), {&after_, &added}}) {
    std::vector<fs::path> needed = changed;
    needed.insert(needed.end(), unmatched->begin(), unmatched->end());
    snapshot->extract(needed);
  }
  if (!removed.empty() && !added.empty()) {
    for (Rename& rename : takeRenames(removed, pixelKeys(before_, removed, options), added,
                                      pixelKeys(after_, added, options)))
      result.renamed.push_back(std::move(rename));
  }
  std::sort(result.renamed.begin(), result.renamed.end(),
            [](const Rename& a, const Rename& b) { return a.from < b.from; });
}

std::optional<Pair> RevisionDiff::pairOf(Simd simd, CaseResult& result) const {
  const fs::path name = result.golden.shared();
  const auto shown = [&](const Snapshot& snapshot, const std::optional<Revision>& revision) {
    return ShownFile{snapshot.fileOf(name),
                     pathOf((revision ? revision->name + ':' : "") + textOf(result.source))};
  };
  const auto old = before_.ids().find(name);
  if (old == before_.ids().end()) {
    result.status = Status::Missing;
    result.message = "added";
    return pairWithoutGolden(shown(after_, range_.after), simd, result);
  }
  result.message = "unchanged";
  if (old->second == after_.ids().at(name)) return std::nullopt;
  return pairOfFiles(shown(before_, range_.before), shown(after_, range_.after), simd, result);
}

RunResult RevisionDiff::run(const DiffOptions& options, const Ownership& ownership,
                            ResultsFolder* results) {
  RunResult result{
      .kind = RunKind::Revisions,
      .golden = folder_,
      .revisions = {range_.before.name, range_.after ? range_.after->name : "the working tree"}};
  findRenames(options, result);
  std::set<fs::path> moved;
  for (const Rename& rename : result.renamed) moved.insert(rename.to);
  std::vector<fs::path> pictures;
  for (const auto& entry : after_.ids()) {
    if (!moved.contains(entry.first)) pictures.push_back(entry.first);
  }
  const auto differences =
      prepareOutputs(options, {folder_, folder_}, pictures, ownership, results);
  result.cases = casesOfFiles(pictures, folder_, {});
  const auto work = [&](int index, int /*worker*/, CaseResult& one) {
    one.kind = RunKind::Revisions;
    one.limits = options.limits.toString();
    std::optional<Pair> pair = pairOf(options.simd, one);
    if (!pair) return;
    pair->limits = options.limits;
    const auto compared = recordVerdict(*pair, options.simd, one);
    if (one.status == Status::Pass) return;
    if (differences && compared)
      differences->add(pictures[index], differenceOf(*pair, *compared, options.simd));
    const ResultPictures drawn = examineFailure(*pair, compared, options.simd, one);
    if (one.explanation) explainByRecipes(*pair, *one.explanation);
    if (results != nullptr) results->keep(drawn, one);
  };
  runCases(result.cases, options.threads, work, [](const CaseResult& /*one*/) {});
  addRunFindings(result);
  if (results != nullptr && !result.orphans.empty())
    addOrphanPictures(result, before_.fileOf(""), options.simd);
  return result;
}

}  // namespace gridcast::internal

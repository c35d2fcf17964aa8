#include "suite/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/shell.hpp"
#include "suite/scene_index.hpp"

namespace gridcast::internal {
namespace {

/// Absolute, with its links as typed unless a ".." makes that ambiguous.
fs::path spelledOut(const fs::path& path) {
  fs::path result = path.is_absolute() ? fs::path() : fs::current_path();
  for (const fs::path& part : path) {
    if (!part.empty() && part != ".")
      result = part == ".." ? resolved(result / part) : result / part;
  }
  return result;
}

/// Nearest first, from `path` itself.
std::vector<fs::path> upwardsFrom(fs::path path) {
  std::vector<fs::path> paths{path};
  while (path.has_relative_path()) paths.push_back(path = path.parent_path());
  return paths;
}

std::optional<fs::path> nearestNamed(const fs::path& name, const fs::path& from) {
  for (const fs::path& folder : upwardsFrom(from)) {
    if (folder.filename() == name) return folder;
  }
  return std::nullopt;
}

/// The way from `suite` to a file or folder, through whatever links lie in the suite or lead to it.
std::optional<fs::path> partOfSuite(const fs::path& suite, const fs::path& target) {
  if (!isFolder(suite)) return std::nullopt;
  const fs::path typed = spelledOut(target);
  for (const fs::path& path :
       {typed, resolved(typed.parent_path()) / typed.filename(), resolved(typed)}) {
    for (const fs::path& above : upwardsFrom(path)) {
      if (isSameFile(above, suite)) return wayDown(above, path);
    }
  }
  const auto identity = identityOf(target);
  const bool wantsFolder = isFolder(target);
  for (const fs::path& file : filesUnder(suite, FolderLinks::Follow, "_")) {
    for (const fs::path& way : wantsFolder ? upwardsFrom(file.parent_path()) : std::vector{file}) {
      if (identityOf(suite / way) == identity) return way;
    }
  }
  return std::nullopt;
}

/// By convention, golden/a belongs to scenes/a beside it.
std::optional<fs::path> homeOf(const fs::path& golden) {
  for (const fs::path& path : {spelledOut(golden), resolved(golden)}) {
    const auto top = nearestNamed("golden", path);
    if (!top) continue;
    const fs::path home = spelledOut(top->parent_path() / "scenes" / *wayDown(*top, path));
    if (isFolder(home)) return home;
  }
  return std::nullopt;
}

/// A folder that might be the suite, and the stored goldens that speak for it.
struct Candidate {
  fs::path folder;
  fs::path part;
  std::map<std::string, Case> claimed;  ///< By name.
};

class LayoutFinder {
 public:
  explicit LayoutFinder(const SuiteOptions& options)
      : options_(options),
        target_(options.scenes),
        isOneScene_(!isFolder(target_)),
        home_(homeOf(options.golden)) {}

  Layout find() {
    if (options_.suite) {
      const auto part = partOfSuite(*options_.suite, target_);
      if (part) return layoutIn({*options_.suite, *part});
      throw Error({"--suite"}, fmt::format("{} is not in the folder {}", target_.string(),
                                           options_.suite->string()));
    }
    const auto partOfHome = home_ ? partOfSuite(*home_, target_) : std::nullopt;
    if (partOfHome && (isOneScene_ || partOfHome->empty())) return layoutIn({*home_, *partOfHome});
    if (partOfHome) candidates_.push_back({*home_, *partOfHome});
    addOtherCandidates();
    return chooseByGoldens();
  }

 private:
  /// In the order that settles a tie.
  void addOtherCandidates() {
    const fs::path real = resolved(target_);
    const fs::path own = isOneScene_ ? real.parent_path() : real;
    if (isOneScene_) {
      // As in `test scenes/a/b.json --golden expected/a`.
      if (own.filename() == spelledOut(options_.golden).filename()) add(own);
      add("scenes");
      if (const auto scenes = nearestNamed("scenes", own)) add(*scenes);
      add(spelledOut(target_).parent_path());
    }
    for (const fs::path& folder : upwardsFrom(own)) add(folder);
  }

  void add(const fs::path& folder) {
    const auto isKnown = [&](const Candidate& other) { return isSameFile(other.folder, folder); };
    if (std::any_of(candidates_.begin(), candidates_.end(), isKnown)) return;
    if (const auto part = partOfSuite(folder, target_)) candidates_.push_back({folder, *part});
  }

  /// The suite is the candidate that has scenes for the most stored goldens.
  Layout chooseByGoldens() {
    std::vector<std::string> goldens;
    if (isFolder(options_.golden)) {
      for (fs::path& file : filesUnder(options_.golden, FolderLinks::Skip)) {
        if (file.extension() == ".png") goldens.push_back(file.replace_extension());
      }
    }
    bool isContested = false;
    for (Candidate& other : std::span(candidates_).subspan(1)) {
      claim(other, goldens);
      isContested = isContested || !other.claimed.empty();
    }
    // Counting the first one's goldens means reading all its scenes, and is seldom needed.
    if (!isContested) return layoutIn(candidates_.front());
    claim(candidates_.front(), goldens);
    std::stable_sort(
        candidates_.begin(), candidates_.end(),
        [](const Candidate& a, const Candidate& b) { return a.claimed.size() > b.claimed.size(); });

    const Candidate& first = candidates_[0];
    const Candidate& second = candidates_[1];
    const Candidate* proven = provenByPixels(first, second);
    Layout layout = layoutIn(proven != nullptr ? *proven : first);
    const bool isTie = proven == nullptr && first.claimed.size() == second.claimed.size();
    const bool isAwayFromHome =
        home_ && !isSameFile(*home_, layout.suite) && partOfSuite(*home_, target_);
    if (isAwayFromHome || (isTie && !(home_ && isSameFile(*home_, layout.suite)))) {
      layout.warnings.push_back(
          fmt::format("the goldens in {} are taken to be named from {}, but could be named from "
                      "{}; --suite says which",
                      options_.golden.string(), layout.suite.string(),
                      shown(isAwayFromHome ? *home_ : second.folder).string()));
    }
    return layout;
  }

  static void claim(Candidate& candidate, std::span<const std::string> goldens) {
    SceneIndex index(candidate.folder);
    for (const std::string& name : goldens) {
      if (const Case* owner = index.find(name)) candidate.claimed[name] = *owner;
    }
  }

  /// Where both have a scene for one golden, the one that draws it is its owner.
  [[nodiscard]] const Candidate* provenByPixels(const Candidate& a, const Candidate& b) const {
    constexpr int kMostTrials = 4;
    int trials = 0;
    for (const auto& [name, caseOfA] : a.claimed) {
      const auto caseOfB = b.claimed.find(name);
      if (caseOfB == b.claimed.end()) continue;
      const bool isOfA = drawsExactly(caseOfA, options_.goldenOf(name), options_.simd);
      if (isOfA != drawsExactly(caseOfB->second, options_.goldenOf(name), options_.simd))
        return isOfA ? &a : &b;
      if (++trials == kMostTrials) break;
    }
    return nullptr;
  }

  [[nodiscard]] Layout layoutIn(const Candidate& suite) const {
    Layout layout{target_, shown(suite.folder), suite.part, isOneScene_};
    // A scene's own paths count from the folder that the suite has it in, not from that of a link.
    const fs::path inSuite = layout.suite / suite.part;
    if (isOneScene_ && !isSameFile(inSuite.parent_path(), spelledOut(target_).parent_path()))
      layout.scenes = inSuite;
    if (home_) layout.home = shown(*home_);
    return layout;
  }

  /// Relative if it lies under the working folder.
  static fs::path shown(const fs::path& folder) {
    const fs::path way = wayDown(fs::current_path(), folder).value_or(folder);
    return way.empty() ? "." : way;
  }

  const SuiteOptions& options_;
  const fs::path& target_;
  bool isOneScene_;
  std::optional<fs::path> home_;
  std::vector<Candidate> candidates_;
};

/// A run from the wrong folder finds no goldens, and its advice would make a second set of them.
void warnOfGoldensElsewhere(const SuiteOptions& options, Warnings& warnings) {
  if (options.golden != SuiteOptions().golden || isFolder(options.golden)) return;
  const auto scenes = nearestNamed("scenes", spelledOut(options.scenes));
  if (!scenes || !isFolder(scenes->parent_path() / "golden")) return;
  warnings.push_back(fmt::format(
      "there is no folder golden here, but there is one beside these scenes; to use it, add {}",
      shellCommand({"--golden", fileWord(fs::proximate(scenes->parent_path() / "golden"))})));
}

}  // namespace

bool Layout::covers(const std::string& caseName) const {
  if (!isOneScene) return caseName.starts_with((part / "").string());
  const std::string stem = fs::path(part).replace_extension();
  return caseName == stem || caseName.starts_with(stem + '.');
}

Layout findLayout(const SuiteOptions& options) {
  if (std::error_code error;
      !fs::is_regular_file(options.scenes, error) && !isFolder(options.scenes))
    return {.scenes = options.scenes, .suite = options.scenes};  // Listing it gives the message.
  Layout layout = LayoutFinder(options).find();
  warnOfGoldensElsewhere(options, layout.warnings);
  return layout;
}

}  // namespace gridcast::internal

#include "suite/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "suite/cases.hpp"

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
std::optional<fs::path> placeIn(const fs::path& suite, const fs::path& target) {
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
  std::set<std::string> claimed;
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
      const auto part = placeIn(*options_.suite, target_);
      if (part) return layoutIn({*options_.suite, *part});
      throw Error({"--suite"}, fmt::format("{} is not in the folder {}", target_.string(),
                                           options_.suite->string()));
    }
    const auto partOfHome = home_ ? placeIn(*home_, target_) : std::nullopt;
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
    if (const auto part = placeIn(folder, target_)) candidates_.push_back({folder, *part});
  }

  /// The suite is the candidate that has scenes for the most stored goldens.
  Layout chooseByGoldens() {
    std::vector<std::string> goldens;
    if (isFolder(options_.golden)) {
      for (fs::path& file : filesUnder(options_.golden, FolderLinks::Skip)) {
        if (file.extension() == ".png") goldens.push_back(file.replace_extension());
      }
    }
    const auto claimsNone = [&](Candidate& candidate) { return claim(candidate, goldens).empty(); };
    // Counting the first one's goldens means reading all its scenes, and is seldom needed.
    if (std::count_if(candidates_.begin() + 1, candidates_.end(), claimsNone) + 1 <
        std::ssize(candidates_))
      claim(candidates_.front(), goldens);
    const Candidate& best = *std::max_element(
        candidates_.begin(), candidates_.end(),
        [](const Candidate& a, const Candidate& b) { return a.claimed.size() < b.claimed.size(); });
    Layout layout = layoutIn(best);
    if (home_ && isSameFile(*home_, best.folder)) return layout;
    for (const Candidate& other : candidates_) {
      const bool isOutdone = other.claimed.size() < best.claimed.size() &&
                             std::includes(best.claimed.begin(), best.claimed.end(),
                                           other.claimed.begin(), other.claimed.end());
      if (&other != &best && !other.claimed.empty() && !isOutdone)
        layout.rivals.push_back(shown(other.folder));
    }
    return layout;
  }

  static const std::set<std::string>& claim(Candidate& candidate,
                                            std::span<const std::string> goldens) {
    SceneIndex index(candidate.folder);
    for (const std::string& name : goldens) {
      if (index.sceneOf(name)) candidate.claimed.insert(name);
    }
    return candidate.claimed;
  }

  [[nodiscard]] Layout layoutIn(const Candidate& suite) const {
    Layout layout{target_, shown(suite.folder), suite.part, isOneScene_};
    // A scene's own paths count from the folder that the suite has it in, not from that of a link.
    const fs::path inSuite = layout.suite / suite.part;
    if (isOneScene_ && !isSameFile(inSuite.parent_path(), spelledOut(target_).parent_path()))
      layout.scenes = inSuite;
    if (home_ && !options_.suite && !isSameFile(*home_, suite.folder))
      layout.rivals.push_back(shown(*home_));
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

/// A sprite sheet, say, may also have a .json beside its .png.
bool couldBeScene(const fs::path& file) {
  try {
    return static_cast<bool>(Document::loadScene(file).root()["map"]) ||
           casesOf(file, "", {}).front().variant;
  } catch (const Error&) {
    constexpr std::size_t kSniffed = 1 << 16;
    const std::string start = readStart(file, kSniffed);
    return start.find("\"map\"") != std::string::npos ||
           start.find("\"extends\"") != std::string::npos;
  }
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
  return LayoutFinder(options).find();
}

std::optional<fs::path> SceneIndex::sceneOf(const std::string& caseName) {
  // What follows a dot may be the name of a variant or a frame.
  for (fs::path stem = caseName;; stem.replace_extension()) {
    for (const char* extension : {".json", ".JSON"}) {
      const fs::path scene = folder_ / (stem.string() + extension);
      if (identityOf(scene) && hasCase(scene, stem, caseName)) return scene;
    }
    if (!stem.has_extension()) return std::nullopt;
  }
}

bool SceneIndex::hasCase(const fs::path& scene, const std::string& stem,
                         const std::string& caseName) {
  if (read_.insert(scene).second && couldBeScene(scene)) {
    for (const Case& testCase : casesOf(scene, stem, {})) {
      names_.insert(testCase.name);
      if (testCase.broken) broken_.insert(scene);
    }
  }
  return names_.contains(caseName) || broken_.contains(scene);
}

}  // namespace gridcast::internal

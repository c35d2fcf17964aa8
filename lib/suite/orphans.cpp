#include "suite/orphans.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace gridcast {

std::vector<fs::path> findOrphans(const SuiteOptions& options, std::span<const Case> all) {
  std::error_code error;
  // One scene file says nothing about the goldens of the others.
  if (!fs::is_directory(options.scenes, error) || !fs::is_directory(options.golden, error))
    return {};
  std::set<std::string> names;
  std::vector<std::string> unknown;
  for (const Case& testCase : all) {
    names.insert(testCase.name + ".png");
    if (testCase.broken) unknown.push_back(testCase.name + '.');
  }
  const fs::path results = fs::relative(options.out, options.golden, error);
  if (!results.empty()) unknown.push_back((results / "").string());

  std::vector<fs::path> orphans = filesUnder(options.golden, FolderLinks::Skip);
  std::erase_if(orphans, [&](const fs::path& file) {
    const std::string name = file.string();
    return file.extension() != ".png" || names.contains(name) ||
           std::any_of(unknown.begin(), unknown.end(),
                       [&](const std::string& prefix) { return name.starts_with(prefix); });
  });
  return orphans;
}

void pruneOrphans(const SuiteOptions& options, std::span<const Case> all, ImageCache& cache,
                  SuiteResult& result) {
  // Where letter case is ignored, or through a link, a file in use can go by another name.
  std::set<std::optional<FileIdentity>> inUse;
  for (const Case& testCase : all) {
    try {
      for (const fs::path& input : loadCase(testCase, options.overrides, cache).scene.inputs)
        inUse.insert(identityOf(input));
    } catch (const Error& error) {
      result.pruneRefusal =
          fmt::format("nothing was pruned, because a scene failed to load: {}", error.what());
      return;
    }
    inUse.insert(identityOf(options.goldenOf(testCase.name)));
  }
  inUse.erase(std::nullopt);
  std::erase_if(result.orphans, [&](const fs::path& orphan) {
    return inUse.contains(identityOf(options.golden / orphan));
  });
  for (const fs::path& orphan : result.orphans) {
    std::error_code error;
    fs::remove(options.golden / orphan, error);
    if (error)
      throw Error({(options.golden / orphan).string()}, "cannot delete: " + error.message());
  }
  result.pruned = true;
}

}  // namespace gridcast

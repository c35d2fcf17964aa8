#include "testing/revisions/renames.hpp"

#include <map>
#include <set>

namespace gridcast::internal {

std::vector<Rename> takeRenames(std::vector<fs::path>& removed, const KeyOfPicture& keyOfRemoved,
                                std::vector<fs::path>& added, const KeyOfPicture& keyOfAdded) {
  std::vector<Rename> renames;
  for (const bool needsSameName : {true, false}) {
    const auto keyWith = [&](const std::string& key, const fs::path& name) {
      return std::pair(key, needsSameName ? name.filename() : fs::path());
    };
    std::multimap<std::pair<std::string, fs::path>, fs::path> candidates;
    for (const fs::path& name : removed)
      candidates.emplace(keyWith(keyOfRemoved(name), name), name);
    std::set<fs::path> taken;
    std::erase_if(added, [&](const fs::path& name) {
      const auto key = keyWith(keyOfAdded(name), name);
      const auto source = candidates.lower_bound(key);
      if (key.first.empty() || source == candidates.end() || source->first != key) return false;
      renames.push_back({source->second, name});
      taken.insert(candidates.extract(source).mapped());
      return true;
    });
    std::erase_if(removed, [&](const fs::path& name) { return taken.contains(name); });
  }
  return renames;
}

}  // namespace gridcast::internal

#include <algorithm>

#include "base/core/text.hpp"
#include "base/system/file.hpp"
#include "base/system/native.hpp"

namespace gridcast::internal {
namespace {

bool isPassedOver(const std::string& name, std::string_view skipped) {
  return name.starts_with("._") || name.starts_with(".#") || name == kStagingName ||
         (name.starts_with('.') && name.ends_with(".part")) ||
         skipped.find(name.front()) != std::string_view::npos;
}

struct FileSearch {
  const fs::path& top;
  FolderLinks links;
  std::string_view skipped;
  std::vector<fs::path> files;
  std::vector<std::optional<FileIdentity>> above;

  void enter(const fs::path& folder, const fs::path& way) {
    const auto identity = identityOf(folder);
    if (hasItem(above, identity)) return;  // A loop of links.
    std::error_code error;
    const std::vector<native::Entry> entries = native::list(folder, error);
    if (links == FolderLinks::Skip && error == std::errc::permission_denied) return;
    failIf(error, top, "list the folder");
    above.push_back(identity);
    for (const auto& [name, listed] : entries) {
      if (isPassedOver(textOf(name), skipped)) continue;
      const bool isLinked = listed == FileType::Link;
      const FileType type = isLinked ? statusOf(folder / name).type : listed;
      if (type == FileType::Folder) {
        if (!isLinked || links == FolderLinks::Follow) enter(folder / name, way / name);
      } else if (type != FileType::Other) {
        files.push_back(way / name);
      }
    }
    above.pop_back();
  }
};

}  // namespace

std::vector<fs::path> namesIn(const fs::path& folder, std::error_code& error) {
  std::vector<fs::path> names;
  for (native::Entry& entry : native::list(folder, error)) names.push_back(std::move(entry.name));
  return names;
}

std::vector<fs::path> filesUnder(const fs::path& folder, FolderLinks links,
                                 std::string_view skipped) {
  FileSearch search{folder, links, skipped};
  search.enter(folder, {});
  std::sort(search.files.begin(), search.files.end());
  return std::move(search.files);
}

}  // namespace gridcast::internal

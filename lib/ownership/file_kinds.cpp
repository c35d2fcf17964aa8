#include "ownership/file_kinds.hpp"

#include <algorithm>

#include "base/core/error.hpp"
#include "imaging/codec/file_facts.hpp"
#include "imaging/codec/image_reader.hpp"

namespace gridcast::internal {
namespace {

constexpr std::size_t kHeadBytes = 4096;

/// A text may begin with "BM" or "GIF8" too, but has no zero byte. TGA and PNM have only a header.
bool isPicture(const fs::path& file, std::string_view start) {
  const auto format = formatNameOf(start);
  if (format == "PNG" || (format && format != "NumPy" && start.find('\0') != std::string::npos))
    return true;
  try {
    readImageSize(file);
    return true;
  } catch (const Error&) {
    return false;
  }
}

bool isVideo(std::string_view start) {
  return start.starts_with("YUV4MPEG2 ") || start.starts_with("GIF87a") ||
         start.starts_with("GIF89a") || start.starts_with("\x1a\x45\xdf\xa3") ||
         (start.find("ftyp") == 4 && !formatNameOf(start));
}

/// A list of poses may have the first two keys, but only a manifest has the third.
bool isManifest(std::string_view start) {
  const std::string_view line = start.substr(0, start.find('\n'));
  const std::array keys{R"("frame":)", R"("time":)", R"("file":)"};
  return line.starts_with('{') && std::all_of(keys.begin(), keys.end(), [line](const char* key) {
           return line.find(key) != std::string_view::npos;
         });
}

/// Its first element is `testsuite` or `testsuites`.
bool isJunit(std::string_view start) {
  std::size_t at = start.find('<');
  if (!trimmed(start.substr(0, at)).empty()) return false;
  while (at != std::string_view::npos &&
         (start.substr(at).starts_with("<?") || start.substr(at).starts_with("<!")))
    at = start.find('<', at + 1);
  return at != std::string_view::npos && start.substr(at).starts_with("<testsuite");
}

/// A scene that is being edited need not be valid, and may begin with a comment.
bool isScene(const fs::path& file, std::string_view start) {
  return (extensionOf(file) == ".json" && !formatNameOf(start)) || trimmed(start).starts_with('{');
}

}  // namespace

bool isOfKind(const fs::path& file, FileKind kind) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string start = readStart(file, kHeadBytes);
  if (start.starts_with(kByteOrderMark)) start.erase(0, kByteOrderMark.size());
  switch (kind) {
    case FileKind::Picture: return isPicture(file, start);
    case FileKind::Video: return isVideo(start);
    case FileKind::Array: return formatNameOf(start) == "NumPy";
    case FileKind::Manifest: return isManifest(start);
    case FileKind::Junit: return isJunit(start);
    case FileKind::Scene: break;
  }
  return isScene(file, start);
}

}  // namespace gridcast::internal

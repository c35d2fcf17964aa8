#pragma once

#include <compare>
#include <span>
#include <vector>

#include "base/core/path_text.hpp"

namespace gridcast::internal {

/// Such as "cellar/nook.foggy": the path of a case's golden without its ending, with "/" between
/// folders on every system.
class CaseName {
 public:
  CaseName() = default;
  explicit CaseName(std::string bytes) : bytes_(std::move(bytes)) {}

  /// From a relative path, whole or less its extension.
  static CaseName ofPath(const fs::path& way);
  static CaseName ofFile(fs::path way) { return ofPath(way.replace_extension()); }

  /// Always UTF-8. Bytes of a file's name that are not are spelled out, as in "caf\xe9".
  [[nodiscard]] std::string text() const;

  /// The same unless the name is not UTF-8. Marks and filters go by these.
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

  [[nodiscard]] fs::path file(std::string_view ending = "") const;

  /// The same for a file that must survive Windows and the artifacts of CI, which refuse some
  /// characters and leave out hidden files. Different names give different files.
  [[nodiscard]] fs::path portableFile(std::string_view ending) const;

  /// With a variant or a frame after a dot.
  [[nodiscard]] CaseName with(std::string_view part) const;

  /// Whether it is `stem`, or that `with` more.
  [[nodiscard]] bool beginsWith(const CaseName& stem) const;
  [[nodiscard]] bool liesIn(const CaseName& folder) const;

  /// As a file system that ignores the case of letters sees it.
  [[nodiscard]] CaseName folded() const;

  friend auto operator<=>(const CaseName&, const CaseName&) = default;

 private:
  std::string bytes_;
};

/// The cases that these files are the pictures of. Two that differ only in their extensions keep
/// those in their names.
std::vector<CaseName> namesOfFiles(std::span<const fs::path> files);

}  // namespace gridcast::internal

#pragma once

#include <map>
#include <optional>

#include "base/core/error.hpp"
#include "scenes/import/cub_map.hpp"

namespace gridcast::internal {

/// The lines of a .cub file, sorted into settings and rows of the map. It refers to the text.
class CubFile {
 public:
  struct Field {
    std::string_view value;
    Location location;
  };

  CubFile(std::string_view text, std::string name, Draft& draft);

  [[nodiscard]] const std::vector<CubLine>& rows() const { return rows_; }

  /// The first of these settings that the file has, which then counts as used.
  std::optional<Field> take(std::initializer_list<std::string_view> keys);

  /// Adds a note for each setting that was never taken.
  void noteUnused(Draft& draft) const;

 private:
  std::string name_;
  std::vector<CubLine> rows_;
  std::map<std::string_view, CubLine> unused_;
};

}  // namespace gridcast::internal

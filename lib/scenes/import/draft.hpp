#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/core/raster.hpp"
#include "base/json/writer.hpp"
#include "base/system/file.hpp"
#include "scenes/grids/number_grid.hpp"

namespace gridcast::internal {

/// A scene being put together from a level, with the files that go beside it.
struct Draft {
  using Members = std::vector<std::pair<std::string, Json>>;
  struct Attachment {
    fs::path path;
    std::string bytes;
  };

  explicit Draft(fs::path sceneFile) : file(std::move(sceneFile)) {}

  fs::path file;
  std::vector<std::string> rows;  ///< Either these,
  NumberGrid numbers;             ///< or these.
  Members legend;
  Members textures;
  std::vector<Json> sprites;
  Members settings;
  std::optional<Json> route;

  std::vector<Attachment> attachments;
  std::vector<fs::path> inputs;
  std::vector<std::string> notes;  ///< What was left out or made up.

  /// How the scene names a file.
  [[nodiscard]] std::string referenceTo(const fs::path& path) const;

  /// Adds a note, unless it is there already.
  void note(const std::string& text);

  /// Plain JSON, with one map row, legend entry, texture or sprite a line.
  [[nodiscard]] std::string text() const;
};

/// The heading along the grid with the most open cells in a row. The least wins a tie.
int headingOfLongestView(Cell from, const std::function<bool(Cell)>& isOpen);

}  // namespace gridcast::internal

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/world/world.hpp"

namespace gridcast::internal {

/// The changed pixels of one surface. All floor counts as one surface, as does all ceiling.
struct Change {
  std::optional<SurfaceKind> kind;  ///< None for the minimap.
  std::optional<Cell> cell;
  std::optional<Face> face;
  std::optional<int> sprite;
  std::int64_t pixels = 0;
  std::int64_t moved = 0;  ///< Those that a shift by one pixel accounts for.

  [[nodiscard]] std::string_view kindName() const { return kind ? nameOf(*kind) : "minimap"; }

  /// "wall (4, 2), west face".
  [[nodiscard]] std::string surfaceName() const;
};

enum class ChangeNature { Edges, Mixed, Color };
constexpr Names<3> namesOf(ChangeNature /*tag*/) { return {"edges", "mixed", "colour"}; }

enum class CauseKind { Setting, Texture, Map, Renderer, Unknown };
constexpr Names<5> namesOf(CauseKind /*tag*/) {
  return {"setting", "texture", "map", "renderer", "unknown"};
}

/// Why a case failed, confirmed by rendering. Only the members of its kind are set.
struct Cause {
  CauseKind kind = CauseKind::Unknown;
  std::string key;
  std::string from;  ///< JSON text, as is the next.
  std::string to;
  std::string file;  ///< Either this,
  std::string name;  ///< or for a drawn texture this.
  std::vector<Cell> cells;

  /// Whether it names a change to the scene.
  [[nodiscard]] bool isOfScene() const { return kind < CauseKind::Renderer; }

  /// Such as "fov changed from 66 to 90".
  [[nodiscard]] std::string text() const;

  /// The same, without cutting long values and lists short.
  [[nodiscard]] std::string wholeText() const;
};

enum class FindingKind {
  // Each of these accounts for every changed pixel, so a case has no other beside it.
  Noise,
  Channels,
  Blank,
  Moved,
  Alpha,
  Premultiplied,
  Tone,
  Flipped,
  Region,
  // These describe a part or an aspect of the change.
  Size,
  Recoloured,
  Edges,
  Textures,
  Walls,
  Faces,
  Other,  ///< From the results of a release that had no kinds, or more of them.
};
constexpr Names<16> namesOf(FindingKind /*tag*/) {
  return {"noise",    "channels", "blank",  "moved", "alpha",      "premultiplied",
          "tone",     "flipped",  "region", "size",  "recoloured", "edges",
          "textures", "walls",    "faces",  "other"};
}

constexpr bool accountsForAllPixels(FindingKind kind) { return kind <= FindingKind::Region; }

/// A confirmed statement about two pictures.
struct Finding {
  FindingKind kind = FindingKind::Other;
  std::string text;
  std::string topic;  ///< The same without the figures that vary from case to case.
};

struct Explanation {
  std::vector<Cause> causes;
  bool hasRecipe = false;
  std::vector<Finding> findings;
  std::vector<Finding> superseded;  ///< By a region, which may not hold once more cases are known.
  std::optional<ChangeNature> nature;  ///< None if the sizes differ.
  std::vector<Change> changes;  ///< Largest first. None without a scene of the pictures' size.

  /// The largest few changes on one line.
  [[nodiscard]] std::string changeList() const;
};

}  // namespace gridcast::internal

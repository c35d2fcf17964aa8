#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/json/node.hpp"

namespace gridcast::internal {

/// The newest version of the scene format.
constexpr int kSceneVersion = 1;

/// A JSON tree that remembers where each part of it came from.
class Document {
 public:
  /// Any JSON text. `firstLine` is the number of the line that it begins on.
  static Document parse(std::string_view bytes, const Origin& origin, int firstLine = 1);

  /// Is told of each file before it is read, so also of those of a scene that turns out broken.
  using NoteFile = std::function<void(const fs::path&)>;

  /// A scene file, or standard input, merged onto the files that it extends.
  static Document loadScene(const fs::path& file, const NoteFile& noteFile = {});
  static Document parseScene(std::string_view bytes, const Origin& origin);

  Document(const Document& other);
  Document(Document&& other) noexcept;
  Document& operator=(Document&& other) noexcept;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// Nodes are valid until the document is changed or moved.
  [[nodiscard]] Node root() const { return {tree_.get(), origins_}; }
  [[nodiscard]] const std::vector<fs::path>& files() const { return files_; }

  [[nodiscard]] const nlohmann::json& tree() const { return *tree_; }

  /// The strings that name the map file and the textures.
  [[nodiscard]] std::vector<Node> fileNodes() const;

  /// The scene's files, and the map file and textures that it names, even if it is invalid.
  [[nodiscard]] std::vector<fs::path> namedFiles() const;

  /// This scene without its variants, and with the patch `test.variants.NAME`, which must exist.
  [[nodiscard]] Document withVariant(const std::string& name) const;

  /// Sets a dotted key to JSON, or else to a string; null removes it. Messages name `option`.
  void set(std::string_view dottedKey, std::string_view value, const std::string& option);

  /// Replaces or adds the value at a JSON pointer whose parent exists; null removes it from an
  /// object. Paths in the value count from where those of the old one did.
  void put(const std::string& pointer, const nlohmann::json& value);

  /// The scene as plain JSON that stands alone: its paths are absolute.
  [[nodiscard]] std::string toStandaloneScene() const;

 private:
  Document();
  void extendWith(std::string_view bytes, const Origin& origin, const NoteFile& noteFile = {});
  void merge(nlohmann::json& target, nlohmann::json&& patch, const std::string& pointer,
             const Origin& origin);
  void replaceOrigin(const std::string& pointer, const Origin& origin);

  std::unique_ptr<nlohmann::json> tree_;
  Origins origins_;
  std::vector<fs::path> files_;
};

/// What `Document::toStandaloneScene` calls a file.
std::string standaloneNameOf(const fs::path& file);

}  // namespace gridcast::internal

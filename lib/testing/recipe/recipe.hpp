#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal {

/// The keyword of the PNG text chunk that holds a golden's recipe.
constexpr std::string_view kRecipeKeyword = "gridcast recipe";
constexpr int kRecipeVersion = 1;

/// A scene together with what it was made from, so that it can say how each of its pictures is
/// made. Any thread may use it.
class SourcedScene {
 public:
  /// `overrides` must have been applied to the document.
  SourcedScene(Document document, const Overrides& overrides, ImageCache& cache);
  ~SourcedScene();
  SourcedScene(const SourcedScene&) = delete;
  SourcedScene& operator=(const SourcedScene&) = delete;

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }

  /// JSON that docs/review.md describes. It has no absolute path and no time.
  [[nodiscard]] std::string recipeOf(const Shot& shot) const;

  /// The parts of a recipe that all shots share. Large settings are digests.
  [[nodiscard]] const nlohmann::json& settings() const;
  [[nodiscard]] const nlohmann::json& mapRows() const;
  [[nodiscard]] bool fovIsFixed() const { return fovIsFixed_; }

  /// This scene with some values replaced, or null if that is no valid scene. `edits` is an object
  /// whose keys are JSON pointers. The cases of one scene tend to ask for the same.
  [[nodiscard]] std::shared_ptr<const Scene> edited(const nlohmann::json& edits,
                                                    bool fovIsFixed) const;

 private:
  struct Basis;
  [[nodiscard]] const Basis& basis() const;

  Document document_;
  Scene scene_;
  bool fovIsFixed_;
  ImageCache& cache_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Basis> basis_;
  mutable std::map<std::string, std::shared_ptr<const Scene>> edited_;
};

/// What a recipe calls a texture's source.
std::string recipeLabel(const TextureSource& source);

/// Whether a setting stands in a recipe only as its digest.
bool isDigest(const nlohmann::json& value);

}  // namespace gridcast::internal

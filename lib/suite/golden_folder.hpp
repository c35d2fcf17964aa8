#pragma once

#include <mutex>

#include "suite/result.hpp"
#include "suite/suite_inputs.hpp"

namespace gridcast::internal {

/// Writes a golden, marked as that of this case.
void writeGolden(const fs::path& file, const std::string& caseName, const Image& image);

/// Decides which files in `--golden` may be replaced or deleted. Goldens from version 1.0.0, or
/// from an optimiser, have no mark, so a file without one is judged by the company that it keeps.
class GoldenFolder {
 public:
  GoldenFolder(const SuiteOptions& options, const Layout& layout, const SuiteInputs& inputs);

  /// Writes a case's golden, or throws an Error if the file there is something else. `fits` says
  /// whether that file is a picture of the new one's size. Any thread may call it.
  void write(const Case& testCase, const Image& image, bool fits);

  /// Takes note of a stored golden that has its case's size. Any thread may call it.
  void noteFitting(const Case& testCase);

  /// Lists the pictures that belong to none of `all` the cases in `result`, as orphans or spared.
  void findOrphans(std::span<const Case> all, SuiteResult& result);

  /// Deletes `result.orphans`, unless some scene fails to load.
  void prune(std::span<const Case> all, ImageCache& cache, SuiteResult& result) const;

 private:
  /// A doubtful picture is reported as an orphan, but never deleted.
  enum class Stray { Golden, Doubtful, Foreign };

  [[nodiscard]] std::vector<fs::path> listFiles() const;
  [[nodiscard]] Stray classify(const fs::path& name);
  [[nodiscard]] bool isOfNestedFolder(const fs::path& name) const;
  [[nodiscard]] bool holdsOtherThings();
  std::optional<fs::path> rivalSceneOf(const std::string& caseName);

  const SuiteOptions& options_;
  const Layout& layout_;
  const SuiteInputs& inputs_;
  std::mutex mutex_;
  std::vector<SceneIndex> rivals_;
  std::optional<bool> holdsOtherThings_;
  bool hasUnmarkedGoldens_;
};

}  // namespace gridcast::internal

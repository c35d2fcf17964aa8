#pragma once

#include "suite/layout.hpp"
#include "suite/scene_index.hpp"

namespace gridcast::internal {

/// The scenes outside a run's suite whose goldens may lie in the same folder under the same names:
/// those of the goldens' home, and those in the folders above and beside the suite.
class Rivals {
 public:
  struct Claim {
    fs::path scene;
    bool isCertain = false;  ///< The scene is in the goldens' home, or draws this very picture.
  };

  Rivals(const SuiteOptions& options, const Layout& layout) : options_(options), layout_(layout) {}

  /// The strongest claim to the golden of that name by a scene other than `own`.
  std::optional<Claim> claimTo(const std::string& caseName, const fs::path& own = {});

 private:
  [[nodiscard]] bool isAtHome() const {
    return layout_.home && isSameFile(*layout_.home, layout_.suite);
  }
  void findFolders();

  const SuiteOptions& options_;
  const Layout& layout_;
  bool hasLooked_ = false;
  std::optional<SceneIndex> home_;
  std::vector<SceneIndex> neighbours_;
};

}  // namespace gridcast::internal

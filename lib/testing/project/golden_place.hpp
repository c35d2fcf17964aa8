#pragma once

#include "testing/project/case_name.hpp"

namespace gridcast::internal {

/// The renderer, GPU or system that draws. It has goldens of its own where the shared ones differ.
class Backend {
 public:
  Backend() = default;  ///< None.

  /// Throws an Error unless the name is empty, or can be that of a folder on every system.
  explicit Backend(std::string name);
  static Backend fromEnvironment();

  explicit operator bool() const { return !name_.empty(); }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// "@NAME", or nothing.
  [[nodiscard]] fs::path folder() const { return pathOf(*this ? '@' + name_ : ""); }

  friend bool operator==(const Backend&, const Backend&) = default;

 private:
  std::string name_;
};

/// Whether a relative path leads through the folder of any back end.
bool isOfSomeBackend(const fs::path& file);

/// Where a case's goldens lie. The paths count from the golden folder of the run.
struct GoldenPlace {
  CaseName name;
  std::string ending = ".png";
  Backend backend;
  fs::path folder;       ///< The case's own golden folder, in a run that has several.
  bool usesOwn = false;  ///< The back end has a golden for the case.

  [[nodiscard]] fs::path shared() const { return folder / name.file(ending); }

  /// The one that an update writes.
  [[nodiscard]] fs::path target() const { return folder / backend.folder() / name.file(ending); }
  [[nodiscard]] CaseName targetName() const {
    return CaseName::ofPath(backend.folder() / name.file());
  }

  /// The one that the case is compared with.
  [[nodiscard]] fs::path used() const { return usesOwn ? target() : shared(); }
};

}  // namespace gridcast::internal

#pragma once

#include <map>

#include "suite/cases.hpp"

namespace gridcast::internal {

/// Tells which scene under a folder has a case of some name, and reads only those that might.
class SceneIndex {
 public:
  explicit SceneIndex(fs::path folder) : folder_(std::move(folder)) {}

  /// Null if none has. A broken scene has every case that it might have.
  const Case* find(const std::string& caseName);

 private:
  using Cases = std::map<std::string, Case>;
  const Cases& casesIn(const fs::path& scene, const std::string& stem);

  fs::path folder_;
  std::map<fs::path, Cases> read_;
};

/// Whether a case, with no options, renders exactly this picture. That shows whose golden it is.
bool drawsExactly(const Case& testCase, const fs::path& picture, Simd simd);

}  // namespace gridcast::internal

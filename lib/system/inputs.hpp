#pragma once

#include <set>
#include <span>

#include "system/paths.hpp"

namespace gridcast::internal {

/// The files that a command reads. It asks here before it writes or deletes anything.
class Inputs {
 public:
  Inputs() = default;
  explicit Inputs(std::span<const fs::path> files) { add(files); }

  /// "-" is whatever file standard input comes from.
  void add(std::span<const fs::path> files);

  /// Whether writing to `output` would change one of them.
  [[nodiscard]] bool contains(const fs::path& output) const;

  /// Throws an Error if it would.
  void refuseToOverwrite(const fs::path& output) const;
  [[noreturn]] static void refuse(const fs::path& output);

  /// The same for several outputs, which must also differ from each other.
  void refuseClashes(std::span<const fs::path> outputs) const;

 private:
  std::set<FileIdentity> files_;
};

}  // namespace gridcast::internal

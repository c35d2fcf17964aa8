#pragma once

#include <mutex>
#include <set>

#include "suite/layout.hpp"
#include "system/inputs.hpp"

namespace gridcast::internal {

/// All that the scenes of a suite are made from, whether they run this time or not, drafts and
/// bases included. They are read only once some file is about to be replaced. Any thread may ask.
class SuiteInputs {
 public:
  SuiteInputs(const SuiteOptions& options, const Layout& layout)
      : options_(options), layout_(layout) {}

  [[nodiscard]] bool contains(const fs::path& output) const;

 private:
  [[nodiscard]] std::set<fs::path> listScenes() const;

  const SuiteOptions& options_;
  const Layout& layout_;
  mutable std::once_flag gathered_;
  mutable Inputs inputs_;
};

}  // namespace gridcast::internal

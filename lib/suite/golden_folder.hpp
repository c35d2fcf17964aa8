#pragma once

#include <mutex>
#include <set>

#include "judge/judge.hpp"
#include "results/result.hpp"
#include "suite/rivals.hpp"
#include "suite/suite_inputs.hpp"

namespace gridcast::internal {

/// Decides which files in `--golden` may be replaced or deleted. Goldens from version 1.0.0, or
/// from an optimiser, have no mark, so a file without one is judged by the company that it keeps.
class GoldenFolder {
 public:
  GoldenFolder(const SuiteOptions& options, const Layout& layout, const SuiteInputs& inputs);

  /// Nothing if it is missing. Any thread may call this and the next.
  [[nodiscard]] std::optional<Specimen> read(const Case& testCase) const;

  /// Makes the actual picture the golden unless it is that already. Throws an Error if the file
  /// there is something else than the case's golden.
  void update(const Case& testCase, Pair& pair, CaseResult& result);

  /// Throws that Error, and writes nothing.
  void refuseToReplace(const Case& testCase, bool hasRightSize);

  /// Lists the pictures that belong to none of `all` the cases in `result`, as orphans or spared.
  void findOrphans(std::span<const Case> all, RunResult& result);

  /// Deletes `result.orphans`, unless some scene fails to load.
  void prune(std::span<const Case> all, ImageCache& cache, RunResult& result) const;

 private:
  /// A doubtful picture is reported as an orphan, but never deleted.
  enum class Stray { Golden, Doubtful, Foreign };
  using Sizes = std::set<std::pair<int, int>>;

  void noteIfUnmarked(const fs::path& golden, Size size);
  [[nodiscard]] bool looksLikeUnmarkedGolden(const fs::path& file) const;
  [[nodiscard]] std::vector<fs::path> listFiles() const;
  [[nodiscard]] Stray classify(const fs::path& name);
  [[nodiscard]] bool isOfNestedFolder(const fs::path& name) const;
  [[nodiscard]] bool holdsOtherThings();

  const SuiteOptions& options_;
  const Layout& layout_;
  const SuiteInputs& inputs_;
  std::mutex mutex_;
  Rivals rivals_;
  std::optional<bool> holdsOtherThings_;
  Sizes bareSizes_;       ///< Of the run's goldens that are as version 1.0.0 wrote them.
  Sizes reencodedSizes_;  ///< Of those that another program wrote, such as an optimiser.
};

}  // namespace gridcast::internal

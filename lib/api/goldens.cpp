#include <map>
#include <mutex>

#include "api/conversions.hpp"
#include "api/public_errors.hpp"
#include "base/system/machine.hpp"
#include "testing/records/records.hpp"
#include "testing/records/test_runner.hpp"

namespace gridcast::v1 {
namespace {

internal::TestRunner runnerOf(const std::filesystem::path& program) {
  std::error_code gone;
  const std::filesystem::path start = std::filesystem::current_path(gone);
  return {internal::textOf(internal::shortened(program, start)), internal::newRun(), start};
}

/// The checks that this program has made.
struct Checks {
  std::filesystem::path program = internal::thisProgram();
  internal::TestRunner runner = runnerOf(program);
  std::mutex mutex;
  std::map<std::filesystem::path, bool> allPassedIn;  ///< By results folder.
};

// Made as the library is loaded, before any test can change the working folder.
Checks checks;

}  // namespace

GoldenCheck checkGolden(const Image& actual, const std::filesystem::path& golden,
                        const Limits& limits, const TestInfo& test) {
  return withPublicErrors([&]() -> GoldenCheck {
    internal::RunningTest running{
        .name = test.name, .file = test.file, .followsFailure = test.followsFailure};
    if (!test.argument.empty()) running.command = {internal::textOf(checks.program), test.argument};
    internal::CheckReport report =
        checks.runner.check({"the picture", {internal::imageFrom(actual)}}, golden,
                            internal::limitsFrom(limits), running);
    const std::lock_guard lock(checks.mutex);
    checks.allPassedIn.try_emplace(report.results, true).first->second &=
        report.status == internal::Status::Pass;
    return {!isFailure(report.status), report.status == internal::Status::Updated,
            std::move(report.message), std::move(report.warnings)};
  });
}

std::string endGoldenChecks(Ran ran) {
  return withPublicErrors([&] {
    const std::lock_guard lock(checks.mutex);
    std::string text;
    for (const auto& [results, allPassed] : std::exchange(checks.allPassedIn, {})) {
      // Reports read all records, so a runner with a process for each test must not make them.
      if (ran == Ran::SomeTests && (allPassed || internal::sharedRun())) continue;
      if (ran == Ran::AllTests) checks.runner.forgetEarlierRuns(results);
      text += checks.runner.end(results);
    }
    return text;
  });
}

}  // namespace gridcast::v1

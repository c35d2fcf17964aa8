#pragma once

#include "results/filter.hpp"
#include "suite/options.hpp"

// Command lines for the user to run next. Each keeps all options that decide pixels and files.
namespace gridcast::internal {

/// The command that `options` stand for, less what only selects reports or threads.
std::string commandFor(const SuiteOptions& options);

/// Runs one case again.
std::string reproduceCommand(const std::string& caseName, const SuiteOptions& options);

/// Makes gridcast's picture the golden of one case.
std::string updateCommand(const std::string& caseName, const SuiteOptions& options);

}  // namespace gridcast::internal

#pragma once

#include <functional>
#include <string>

#include "testing/results/groups.hpp"
#include "testing/results/results_folder.hpp"

namespace gridcast::internal {

// The forms of a run's result. In each, names and messages stay text.

std::string junitReport(const RunResult& result);

/// Workflow commands that GitHub Actions shows beside the scene files, which it looks for in
/// `workspace`.
std::string githubAnnotations(const RunResult& result, const fs::path& workspace);

/// For a pull request, or the summary of a GitHub Actions step. Its commands name `folder`.
std::string markdownSummary(const RunResult& result, const fs::path& folder);

/// A bounded page stays under 32 MB, and links to the pictures that it has no room for.
enum class PageForm { Bounded, Standalone };

/// What a page must know if `review` serves it.
struct Serving {
  int edition = 0;
  std::string obstacle;  ///< Why nothing can be accepted from there, if so.
};

/// Takes the next part of a page.
using WritePage = std::function<void(std::string_view)>;

/// One page that needs no network.
void writeHtmlReport(const RunResult& result, const ResultsFolder& pictures, PageForm form,
                     const WritePage& write, const std::optional<Serving>& serving = std::nullopt);

}  // namespace gridcast::internal

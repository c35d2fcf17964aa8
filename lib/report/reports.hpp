#pragma once

#include <string>

#include "json/writer.hpp"
#include "results/results_folder.hpp"

// The forms of a suite's result. In each, names and messages stay text.
namespace gridcast::internal {

Json toJson(const CaseResult& result);
Json toJson(const RunResult& result);

std::string junitReport(const RunResult& result);

/// Workflow commands that GitHub Actions shows beside the scene files, which it looks for in
/// `workspace`.
std::string githubAnnotations(const RunResult& result, const fs::path& workspace);

/// Markdown for the summary of a GitHub Actions step.
std::string githubSummary(const RunResult& result);

/// One page that needs no network, and no other file unless the pictures are very many.
void writeHtmlReport(const fs::path& file, const RunResult& result, const ResultsFolder& pictures);

// Whether a file is one that some run of gridcast wrote.
bool isHtmlReport(const fs::path& file);
bool isJunitReport(const fs::path& file);

}  // namespace gridcast::internal

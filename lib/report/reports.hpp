#pragma once

#include <string>

#include "formats/json_text.hpp"
#include "suite/result.hpp"

// The forms of a suite's result. In each, names and messages stay text.
namespace gridcast {

Json toJson(const CaseResult& result);
Json toJson(const SuiteResult& result);

std::string junitReport(const SuiteResult& result);

/// Workflow commands that GitHub Actions shows beside the scene files.
std::string githubAnnotations(const SuiteResult& result);

/// Markdown for the summary of a GitHub Actions step.
std::string githubSummary(const SuiteResult& result);

/// One page that needs no network, and no other file unless the pictures are very many.
void writeHtmlReport(const fs::path& file, const SuiteResult& result);

}  // namespace gridcast

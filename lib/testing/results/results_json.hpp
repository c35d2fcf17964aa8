#pragma once

#include "base/json/writer.hpp"
#include "testing/results/result.hpp"

namespace gridcast::internal {

// The stored form of a run. docs/review.md describes it.

constexpr int kResultsVersion = 1;
constexpr std::string_view kResultsName = "results.json";
constexpr std::string_view kOrphanPicturesName = "orphans.json";

/// The paths of pictures begin with `folder`, which is empty in the stored file.
Json toJson(const RunResult& result, const fs::path& folder);
Json orphanPicturesJson(const RunResult& result);

/// Reads a results folder that may have come from anywhere. No name in the result leads out of the
/// folder that it is relative to.
RunResult readResults(const fs::path& folder);
RunResult readResultsFile(const fs::path& file);

}  // namespace gridcast::internal

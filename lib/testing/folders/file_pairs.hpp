#pragma once

#include "testing/run/check.hpp"

// Cases whose two pictures are both files.
namespace gridcast::internal {

struct ShownFile {
  fs::path path;
  fs::path name;  ///< For messages.
};

/// A case for each of the files in a folder.
std::vector<CaseResult> casesOfFiles(const std::vector<fs::path>& files, const fs::path& folder,
                                     const Backend& backend);

/// Nothing if the files are of a kind that we cannot decode, and equal. `result` then says so.
std::optional<Pair> pairOfFiles(const ShownFile& golden, const ShownFile& actual, Simd simd,
                                CaseResult& result);

/// Nothing if the file cannot be shown, and so cannot be accepted. `result` then says why.
std::optional<Pair> pairWithoutGolden(const ShownFile& actual, Simd simd, CaseResult& result);

/// Whether the user should hear that this file, which is no picture, was not compared.
bool deservesMention(const fs::path& name);

}  // namespace gridcast::internal

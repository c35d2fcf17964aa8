#pragma once

#include "results/result.hpp"
#include "system/threads.hpp"

namespace gridcast::internal {

struct AcceptOptions {
  fs::path results = kDefaultResults;
  std::optional<fs::path> golden;

  // The choice is all that any of these takes.
  std::vector<std::string> filters;
  std::vector<std::string> groups;
  bool all = false;

  Threads threads;
  Simd simd = Simd::Scalar;
};

struct Accepted {
  std::vector<fs::path> goldens;
  RunResult result;  ///< As it stands afterwards.
};

/// Makes the chosen pictures the goldens and brings the results up to date, or throws an Error and
/// changes nothing. It trusts nothing in the results folder.
Accepted acceptPictures(const AcceptOptions& options);

}  // namespace gridcast::internal

#pragma once

#include <functional>
#include <vector>

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// What two pictures must share to be one that has moved. Empty if that is not known.
using KeyOfPicture = std::function<std::string(const fs::path& name)>;

/// Takes the pairs with equal keys out of both lists. Among several, equal file names go together.
std::vector<Rename> takeRenames(std::vector<fs::path>& removed, const KeyOfPicture& keyOfRemoved,
                                std::vector<fs::path>& added, const KeyOfPicture& keyOfAdded);

}  // namespace gridcast::internal

#pragma once

#include "gridcast/gridcast.hpp"

namespace gridcast::v1 {

/// Runs `work`, and turns whatever it throws into the public Error.
template <class Work>
auto withPublicErrors(Work work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw Error(error.what());
  }
}

}  // namespace gridcast::v1

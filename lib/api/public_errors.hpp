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

/// The same, and the message names a row of a batch.
template <class Work>
void atRow(std::size_t row, Work work) {
  try {
    work();
  } catch (const std::exception& error) {
    throw Error("row " + std::to_string(row) + ": " + error.what());
  }
}

}  // namespace gridcast::v1

#pragma once

#include <cstdint>
#include <string_view>

#include "base/core/error.hpp"

namespace gridcast::internal::testing {

/// Each fuzz target defines this. An Error is a right answer; anything else thrown is a finding.
void parse(std::string_view input);

}  // namespace gridcast::internal::testing

// NOLINTNEXTLINE(misc-definitions-in-headers,readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    gridcast::internal::testing::parse({reinterpret_cast<const char*>(bytes), size});
  } catch (const gridcast::internal::Error&) {
    return 0;
  }
  return 0;
}

#pragma once

#include <system_error>

#include "base/core/path_text.hpp"

namespace gridcast::internal::native {

/// Reasons for which Windows has no code.
enum class Refusal { Character = 1, Colon, Device, Ending, NetworkPath, InUse, BatchWord };
std::error_code errorOf(Refusal refusal);

/// What GetLastError says, if the call has failed. Common causes get the codes of `std::errc`.
std::error_code errorIf(bool hasFailed);

/// The same for a call that was given the `systemPath` of `path`.
std::error_code errorIf(bool hasFailed, const fs::path& path);

}  // namespace gridcast::internal::native

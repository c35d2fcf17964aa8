#pragma once

#include <cerrno>
#include <system_error>

namespace gridcast::internal::native {

/// What errno says, if the call has failed.
inline std::error_code errorIf(bool hasFailed) {
  return {hasFailed ? errno : 0, std::generic_category()};
}

}  // namespace gridcast::internal::native

#pragma once

#include <string>
#include <system_error>
#include <vector>

namespace gridcast::internal::native {

/// The one line that starts the program, and that it will split into these words again.
std::wstring commandLineFor(std::vector<std::string> command, std::error_code& error);

}  // namespace gridcast::internal::native

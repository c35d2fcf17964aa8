#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridcast::internal {

std::string encodeBase64(std::string_view bytes);
void appendBase64(std::string& text, std::string_view bytes);

/// White space is skipped; any other character outside the alphabet gives nothing.
std::optional<std::string> decodeBase64(std::string_view text);

}  // namespace gridcast::internal

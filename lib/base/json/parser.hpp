#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace gridcast::internal {

/// Parses JSON with comments. Unlike nlohmann's own parser it refuses repeated keys, deep nesting
/// and an oversized `map`, and it explains common typing mistakes.
nlohmann::json parseJson(std::string_view bytes, const std::string& file, int firstLine = 1);

/// A JSON pointer with one more step.
std::string pointerTo(const std::string& parent, std::string_view key);

/// A JSON pointer for messages, with its keys as they were typed.
std::string placeOf(std::string_view pointer);

}  // namespace gridcast::internal

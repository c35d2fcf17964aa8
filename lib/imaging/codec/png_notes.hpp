#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridcast::internal {

// Ancillary chunks that gridcast puts into whole PNGs. Readers give nothing for any other file.

/// A compressed text chunk, which any PNG tool can show. It goes right after the header.
std::string withText(std::string png, std::string_view keyword, std::string_view text);
std::optional<std::string> readText(std::string_view png, std::string_view keyword);

/// The bytes of another file, in a private chunk before the end.
std::string withAttachment(std::string png, std::string_view file);
std::optional<std::string_view> readAttachment(std::string_view png);
std::string withoutAttachment(std::string png);

/// The file without any uncompressed text that has this keyword.
std::string withoutPlainText(std::string png, std::string_view keyword);

}  // namespace gridcast::internal

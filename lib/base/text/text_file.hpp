#pragma once

#include <string>
#include <string_view>

namespace gridcast::internal {

/// The UTF-8 text of a file, less any byte-order mark. Throws an Error if it is something else.
/// `firstLine` is the number of the line that `bytes` begin with.
std::string_view plainText(std::string_view bytes, const std::string& file, int firstLine = 1);

/// The same text, with U+FFFD for each byte that is not UTF-8, as in some file names.
std::string validUtf8(std::string_view bytes);

/// "line 3, column 14", counting characters from 1.
std::string placeIn(std::string_view text, std::size_t offset, int firstLine = 1);

/// Takes the next line, without its LF or CRLF, off the front of `text`.
std::string_view takeLine(std::string_view& text);

}  // namespace gridcast::internal

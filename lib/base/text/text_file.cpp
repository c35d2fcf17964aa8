#include "base/text/text_file.hpp"

#include <fmt/format.h>
#include <utf8/checked.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "base/core/text.hpp"

namespace gridcast::internal {

std::string_view plainText(std::string_view bytes, const std::string& file, int firstLine) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  const auto fail = [&](std::size_t offset, std::string_view cause) {
    throw Error({file, placeIn(bytes, offset, firstLine)}, cause);
  };
  const std::size_t nul = bytes.find('\0');
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") || nul < 2) {
    fail(0, "the file is UTF-16, or not text at all; save it as UTF-8");
  }
  const std::size_t invalid = utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin();
  if (invalid < std::min(nul, bytes.size())) {
    fail(invalid, "this is not UTF-8 text; save the file as UTF-8");
  }
  const std::size_t carriageReturn = trimmed(bytes).find('\r');
  if (carriageReturn != std::string_view::npos && bytes.find('\n') == std::string_view::npos &&
      !trimmed(bytes).starts_with('{')) {
    fail(carriageReturn, "the lines end in CR alone; save the file with LF or CRLF line endings");
  }
  if (nul != std::string_view::npos) fail(nul, "found a NUL byte; expected UTF-8 text");
  return bytes;
}

std::string validUtf8(std::string_view bytes) {
  std::string text;
  utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
  return text;
}

std::string placeIn(std::string_view text, std::size_t offset, int firstLine) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto beginsCharacter = [](char byte) { return (byte & 0xc0) != 0x80; };
  return fmt::format("line {}, column {}",
                     firstLine + std::count(before.begin(), before.end(), '\n'),
                     1 + std::count_if(line.begin(), line.end(), beginsCharacter));
}

std::string_view takeLine(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace gridcast::internal

#include "base/core/text.hpp"

#include <fmt/format.h>
#include <utf8/checked.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridcast::internal {
namespace {

constexpr std::size_t kLongestQuote = 60;

/// How many letters must be added, dropped, replaced or swapped with their neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> twoAbove = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({replace, above[j] + 1, row[j - 1] + 1});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], twoAbove[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return parts;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string alternatives(std::span<const std::string_view> names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += names[i];
  }
  return text;
}

std::optional<std::string_view> nearName(std::string_view word,
                                         std::span<const std::string_view> names) {
  const std::string lower = lowerCase(word.substr(0, kLongestQuote));
  std::optional<std::string_view> nearest;
  std::size_t least = SIZE_MAX;
  for (const std::string_view name : names) {
    const std::size_t distance = editDistance(lower, lowerCase(name));
    const bool isNear = distance <= std::max(lower.size(), name.size()) / 3;
    const bool isShortened = lower.size() >= 3 && name.starts_with(lower);
    if ((isNear || isShortened) && distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string_view cutShort(std::string_view text, std::size_t bytes) {
  const auto isMidCharacter = [text](std::size_t at) { return (text[at] & 0xc0) == 0x80; };
  while (bytes > 0 && bytes < text.size() && isMidCharacter(bytes)) --bytes;
  return text.substr(0, bytes);
}

std::string withCommas(std::int64_t number) {
  std::string text = std::to_string(number);
  const std::size_t firstDigit = number < 0 ? 1 : 0;
  for (std::size_t at = text.size(); at > firstDigit + 3;) text.insert(at -= 3, 1, ',');
  return text;
}

std::string counted(std::int64_t number, std::string_view noun) {
  return withCommas(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::string inQuotes(std::string_view text) {
  const std::string_view shown = cutShort(text, kLongestQuote);
  return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

std::string markupText(std::string_view text) {
  constexpr std::string_view kSpecial = "!\"#$&'()*+:<>@[\\]_`{|}~";
  std::string result;
  for (const char letter : printable(text)) {
    if (kSpecial.find(letter) == std::string_view::npos) {
      result += letter;
    } else {
      result.append("&#").append(std::to_string(letter)).append(";");
    }
  }
  return result;
}

bool isUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string printable(std::string_view text) {
  const auto isControl = [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; };
  std::string result;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto* const odd = utf8::find_invalid(next, std::find_if(next, text.end(), isControl));
    result.append(next, odd);
    if (odd == text.end()) break;
    result += fmt::format("\\x{:02x}", static_cast<unsigned char>(*odd));
    next = odd + 1;
  }
  return result;
}

}  // namespace gridcast::internal

#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridcast::internal {

/// ASCII only, so that no locale matters.
std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// Whether a list, such as one of names, has an item equal to `value`.
template <class List, class Value>
bool hasItem(const List& list, const Value& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

/// "a, b or c".
std::string alternatives(std::span<const std::string_view> names);

/// The name that `word` is most likely a misspelling of, if any is near enough.
std::optional<std::string_view> nearName(std::string_view word,
                                         std::span<const std::string_view> names);

/// At most so many bytes of the start, ending between two UTF-8 characters.
std::string_view cutShort(std::string_view text, std::size_t bytes);

/// "1,840".
std::string withCommas(std::int64_t number);

/// "1 pixel", "1,840 pixels".
std::string counted(std::int64_t number, std::string_view noun);

/// In double quotes, and cut short if long.
std::string inQuotes(std::string_view text);

/// Spells out control characters and bytes that are not UTF-8, so that users' text cannot send
/// escape codes to a terminal or start a line.
std::string printable(std::string_view text);

bool isUtf8(std::string_view text);

/// Text for HTML, or for Markdown that allows it: whatever is markup in either becomes an entity.
std::string markupText(std::string_view text);

/// The whole of `text` as a finite decimal number.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
  Number value{};
  // A caller's string outlives this call, which cppcheck 2.10 does not see through the view.
  // cppcheck-suppress[invalidLifetime,danglingTemporaryLifetime]
  const char* const end = text.data() + text.size();
  // cppcheck-suppress invalidLifetime
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return std::isfinite(static_cast<double>(value)) ? std::optional(value) : std::nullopt;
}

/// Exactly `count` numbers with `separator` between them.
template <class Number>
std::optional<std::vector<Number>> parseNumbers(std::string_view text, char separator,
                                                std::size_t count) {
  std::vector<Number> numbers;
  for (const std::string_view part : split(text, separator)) {
    const auto number = parseNumber<Number>(trimmed(part));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

}  // namespace gridcast::internal

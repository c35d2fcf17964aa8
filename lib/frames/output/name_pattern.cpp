#include "frames/output/name_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "base/core/text.hpp"

namespace gridcast::internal {
namespace {

/// A percent sign with the digits and the letter after it.
std::string_view conversionAt(std::string_view text, std::size_t percent) {
  const std::size_t letter = text.find_first_not_of("0123456789", percent + 1);
  return text.substr(percent, std::min(letter, text.size()) + 1 - percent);
}

/// The width of `%d` or `%0Nd`; nothing for any other conversion.
std::optional<int> digitsOf(std::string_view conversion) {
  constexpr int kMostDigits = 20;
  if (conversion == "%d") return 1;
  if (!conversion.starts_with("%0") || !conversion.ends_with('d')) return std::nullopt;
  const auto digits = parseNumber<int>(conversion.substr(1, conversion.size() - 2));
  return digits && *digits <= kMostDigits ? std::optional(std::max(*digits, 1)) : std::nullopt;
}

/// Whether the percent sign that `rest` begins with is in a folder's name or a URL escape.
bool isPlainPercent(std::string_view rest) {
  const bool isEscape = rest.find_first_not_of("0123456789ABCDEFabcdef", 1) > 2;
  return isEscape || rest.find('/') != std::string_view::npos;
}

/// The text with each `%` doubled in those leading folders that exist just as they are written.
std::string withFoldersEscaped(const fs::path& text) {
  fs::path folder = text.parent_path();
  while (folder.has_relative_path() && !isFolder(folder)) folder = folder.parent_path();
  const std::string start = textOf(folder);
  if (start.find("%%") != std::string::npos) return textOf(text);
  return replaceAll(start, "%", "%%") + textOf(text).substr(start.size());
}

}  // namespace

NamePattern NamePattern::parse(const fs::path& text) {
  const auto fail = [&](std::string_view found) {
    throw Error({text}, fmt::format("found {}; a pattern needs exactly one number, as "
                                    "%d or %05d, and %% for a percent sign",
                                    found));
  };
  std::string prefix;
  std::string suffix;
  std::optional<int> digits;
  const std::string escaped = withFoldersEscaped(text);
  for (std::string_view rest = escaped; !rest.empty();) {
    const char letter = rest.front();
    const std::string_view conversion = letter == '%' ? conversionAt(rest, 0) : "";
    if (const auto width = digitsOf(conversion)) {
      if (std::exchange(digits, width)) fail("a second number");
      rest.remove_prefix(conversion.size());
      continue;
    }
    if (!conversion.empty() && conversion != "%%" && !isPlainPercent(rest))
      fail(inQuotes(conversion));
    std::string& part = digits ? suffix : prefix;
    part += letter;
    rest.remove_prefix(conversion == "%%" ? 2 : 1);
  }
  if (!digits) fail("no number");
  return {prefix, *digits, suffix};
}

bool NamePattern::isAttemptedIn(const fs::path& text) {
  const std::string rest = replaceAll(withFoldersEscaped(text), "%%", "");
  for (std::size_t at = rest.find('%'); at != std::string::npos; at = rest.find('%', at + 1)) {
    const std::string_view conversion = conversionAt(rest, at);
    const std::string after = rest.substr(at + conversion.size());
    const bool endsName = after.empty() || after == textOf(text.extension());
    const bool isLikeNumber = conversion.ends_with('d') || conversion.ends_with('i');
    if (digitsOf(conversion) || (isLikeNumber && endsName)) return true;
  }
  return false;
}

NamePattern NamePattern::inFolder(const fs::path& folder) {
  return {textOf(folder / "frame_"), 5, ".png"};
}

fs::path NamePattern::nameOf(int number) const {
  return pathOf(fmt::format("{}{:0{}}{}", prefix_, number, digits_, suffix_));
}

std::optional<int> NamePattern::numberOf(const fs::path& file) const {
  const std::string name = keyOfPlace(file);
  const std::string before = keyOfPlace(pathOf(prefix_ + '0'));
  const std::size_t start = std::min(before.size() - 1, name.size());
  const auto number = parseNumber<int>(
      name.substr(start, name.size() - start - std::min(suffix_.size(), name.size() - start)));
  return number && keyOfPlace(nameOf(*number)) == name ? number : std::nullopt;
}

std::vector<int> NamePattern::numbersOnDisk() const {
  const fs::path start = pathOf(prefix_);
  const std::string before = keyOfName(textOf(start.filename()));
  const std::string after = keyOfName(suffix_.substr(0, suffix_.find('/')));
  std::vector<int> numbers;
  std::error_code noFolderYet;
  for (const fs::path& entry : namesIn(resolved(start.parent_path()), noFolderYet)) {
    const std::string name = keyOfName(textOf(entry));
    if (name.size() <= before.size() + after.size() || !name.starts_with(before) ||
        !name.ends_with(after))
      continue;
    const std::string digits =
        name.substr(before.size(), name.size() - before.size() - after.size());
    const auto number = parseNumber<int>(digits);
    if (number && *number >= 0 && digits == fmt::format("{:0{}}", *number, digits_))
      numbers.push_back(*number);
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

}  // namespace gridcast::internal

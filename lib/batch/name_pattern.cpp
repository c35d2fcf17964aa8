#include "batch/name_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gridcast {

NamePattern NamePattern::parse(std::string_view text) {
  constexpr int kMostDigits = 20;
  const auto fail = [text](std::string_view found) {
    throw Error({std::string(text)}, fmt::format("found {}; a pattern needs exactly one number, as "
                                                 "%d or %05d, and %% for a percent sign",
                                                 found));
  };
  std::string prefix;
  std::string suffix;
  std::optional<int> digits;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%' || text.substr(i, 2) == "%%") {
      (digits ? suffix : prefix) += text[i];
      if (text[i] == '%') ++i;
      continue;
    }
    const std::size_t end = std::min(text.find_first_not_of("0123456789", i + 1), text.size());
    const std::string_view width = text.substr(i + 1, end - i - 1);
    const auto count = width.empty()            ? 1
                       : width.starts_with('0') ? parseNumber<int>(width)
                                                : std::nullopt;
    if (text.substr(end, 1) != "d" || !count || *count > kMostDigits)
      fail(inQuotes(text.substr(i, end + 1 - i)));
    if (digits) fail("a second number");
    digits = count;
    i = end;
  }
  if (!digits) fail("no number");
  return {prefix, std::max(*digits, 1), suffix};
}

NamePattern NamePattern::inFolder(const fs::path& folder) {
  return {(folder / "frame_").string(), 5, ".png"};
}

fs::path NamePattern::nameOf(int number) const {
  return fmt::format("{}{:0{}}{}", prefix_, number, digits_, suffix_);
}

std::optional<int> NamePattern::numberOf(const fs::path& file) const {
  const auto real = [](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path)).string();
  };
  const std::string name = real(file);
  const std::string before = real(prefix_ + '0');
  const std::size_t start = std::min(before.size() - 1, name.size());
  const auto number = parseNumber<int>(
      name.substr(start, name.size() - start - std::min(suffix_.size(), name.size() - start)));
  return number && real(nameOf(*number)) == name ? number : std::nullopt;
}

std::vector<int> NamePattern::numbersOnDisk() const {
  const fs::path start(prefix_);
  const std::string before = start.filename().string();
  const std::string after = suffix_.substr(0, suffix_.find('/'));
  std::vector<int> numbers;
  std::error_code error;
  for (fs::directory_iterator entry(start.has_parent_path() ? start.parent_path() : ".", error),
       end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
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

}  // namespace gridcast

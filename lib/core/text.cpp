#include "core/text.hpp"

#include <algorithm>
#include <numeric>

namespace gridcast {
namespace {

constexpr std::size_t kLongestQuote = 60;

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 2);
      diagonal = costs[j];
      costs[j] = std::min({replace, costs[j] + 1, costs[j - 1] + 1});
    }
  }
  return costs.back();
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

std::string_view nearestName(std::string_view word, std::span<const std::string_view> names) {
  const std::string lower = lowerCase(word.substr(0, kLongestQuote));
  std::string_view nearest;
  double least = 2;
  for (const std::string_view name : names) {
    // As a share of both lengths, or the shortest name would win whenever nothing is close.
    const double distance = static_cast<double>(editDistance(lower, lowerCase(name))) /
                            static_cast<double>(lower.size() + name.size() + 1);
    if (distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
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
  std::size_t end = std::min(text.size(), kLongestQuote);
  while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;  // Mid-character.
  return std::string("\"").append(text.substr(0, end)).append(end < text.size() ? "...\"" : "\"");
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

std::string printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7f) {
      result += {'\\', 'x', kDigits[code / 16], kDigits[code % 16]};
    } else {
      result += letter;
    }
  }
  return result;
}

}  // namespace gridcast

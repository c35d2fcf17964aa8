#include "scenes/import/xpm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "base/text/text_file.hpp"
#include "scenes/import/x11_colors.hpp"

namespace gridcast::internal {
namespace {

std::optional<Color> parseXpmColor(std::string_view text) {
  const std::string name = replaceAll(lowerCase(text), "grey", "gray");
  if (name.starts_with('#') && name.size() % 3 == 1 && name.size() >= 4 && name.size() <= 13) {
    const std::size_t digits = name.size() / 3;
    std::string hex = "#";
    for (std::size_t at = 1; at < name.size(); at += digits)
      hex += {name[at], name[digits == 1 ? at : at + 1]};
    return parseColor(hex);
  }
  return name == "none" ? kTransparent : x11Color(name);
}

std::vector<std::string_view> wordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(" \t")));
  }
  return words;
}

/// An XPM file is C source, of which only the string literals count.
class Literals {
 public:
  Literals(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  std::string_view next(std::string_view what) {
    while (end_ < text_.size() && text_[end_] != '"') {
      end_ = text_.substr(end_, 2) == "/*" ? std::min(text_.find("*/", end_ + 2), text_.size()) + 2
                                           : end_ + 1;
    }
    start_ = std::min(end_, text_.size());
    end_ = text_.find('"', start_ + 1);
    if (end_ == std::string_view::npos) fail(fmt::format("the file ends; expected {}", what));
    return text_.substr(start_ + 1, end_++ - start_ - 1);
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error({file_, placeIn(text_, start_)}, cause);
  }

 private:
  std::string_view text_;
  const std::string& file_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

/// A definition is pairs of a context and a value of one or more words: "s wall c dim gray".
Color readColor(std::string_view definition, const Literals& literals) {
  std::unordered_map<std::string_view, std::string> values;
  std::string_view context;
  for (const std::string_view word : wordsOf(definition)) {
    const bool isContext = word == "c" || word == "g" || word == "g4" || word == "m" || word == "s";
    if (isContext && (context.empty() || !values[context].empty())) {
      context = word;
    } else {
      values[context] += word;
    }
  }
  for (const std::string_view wanted : {"c", "g", "g4", "m"}) {
    if (!values.contains(wanted)) continue;
    if (const auto color = parseXpmColor(values[wanted])) return *color;
    literals.fail(
        fmt::format("found the unknown colour {}; write it as #rrggbb", inQuotes(values[wanted])));
  }
  literals.fail("found no colour; expected one such as \"c #rrggbb\"");
}

}  // namespace

Bitmap decodeXpm(std::string_view text, const std::string& file) {
  constexpr std::string_view kHeader =
      "the width, the height, the number of colours and the characters a pixel";
  Literals literals(text, file);
  const std::vector<std::string_view> words = wordsOf(literals.next(kHeader));
  std::array<int, 4> header{};
  for (std::size_t i = 0; i < header.size(); ++i) {
    header[i] = i < words.size() ? parseNumber<int>(words[i]).value_or(0) : 0;
    if (header[i] < 1) literals.fail(fmt::format("expected {}", kHeader));
  }
  const Size size{header[0], header[1]};
  const std::size_t codeLength = header[3];
  if (std::max(size.width, size.height) > limits::kImageSide) {
    literals.fail(fmt::format("the image is {} x {}; the limit is {} pixels a side", size.width,
                              size.height, limits::kImageSide));
  }
  if (size.area() * codeLength > text.size())
    literals.fail("the file is too short for an image of this size");

  std::unordered_map<std::string_view, Color> palette;
  for (int i = 0; i < header[2]; ++i) {
    const std::string_view line = literals.next("another colour");
    palette[line.substr(0, codeLength)] =
        readColor(line.substr(std::min(codeLength, line.size())), literals);
  }
  std::string_view row;
  return generateBitmap(size, [&](int x, int /*y*/) {
    if (x == 0) row = literals.next("another row of pixels");
    if (row.size() < size.width * codeLength)
      literals.fail(fmt::format("the row is too short for {} pixels", size.width));
    const std::string_view code = row.substr(x * codeLength, codeLength);
    const auto found = palette.find(code);
    if (found == palette.end())
      literals.fail(
          fmt::format("pixel {} is {}, which is not among the colours", x, inQuotes(code)));
    return found->second;
  });
}

}  // namespace gridcast::internal

#include "base/json/parser.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

using nlohmann::json;

/// A syntax error, between the text that the parser took and the rest.
struct SyntaxError {
  std::string_view before;
  std::string_view from;
  std::string closers;  ///< The brackets that would end all that is open, innermost first.

  /// Whether the text would be valid if `filler` came here and ended it.
  [[nodiscard]] bool isValidWith(std::string_view filler) const {
    return json::accept(std::string(before).append(filler).append(closers),
                        /*ignore_comments=*/true);
  }
};

/// The cause in the user's terms.
std::string explain(const SyntaxError& syntax, const json::exception& error) {
  constexpr int kNumberOverflow = 406;
  const auto& [before, from, closers] = syntax;
  if (trimmed(before).empty() && from.empty()) return "the file is empty; expected a JSON object";
  if (error.id == kNumberOverflow) return "found a number too large to hold; expected a finite one";
  const bool isInObject = closers.starts_with('}');
  if (!closers.empty() && from.starts_with(closers.front()) &&
      syntax.isValidWith(isInObject ? R"("":0)" : " 0"))
    return "found a trailing comma before this bracket; JSON allows none after the last item";
  if (from.starts_with(',') && closers.empty() && syntax.isValidWith(""))
    return "found a trailing comma after the last bracket; remove it";
  constexpr std::string_view kDigits = "0123456789";
  const std::string_view beforeDigits = before.substr(0, before.find_last_not_of(kDigits) + 1);
  if (isInObject && from.find_first_of(kDigits) == 0 && beforeDigits.ends_with(','))
    return "found a decimal comma; write numbers with a point, as in 1.5";
  if (from.starts_with('\t') && syntax.isValidWith("\""))
    return "found a tab inside a string; in a map, use one space or \".\" for each open cell";
  if (before.ends_with('\\')) return "found a lone backslash in a string; write paths with \"/\"";
  if (from.starts_with('\'') || from.starts_with("“") || from.starts_with("”")) {
    return "found a single or curly quote; JSON needs straight double quotes";
  }
  const std::string word = lowerCase(before.substr(before.find_last_of(":[, \n") + 1))
                               .append(lowerCase(from.substr(0, 3)));
  if (word.starts_with("nan") || word.starts_with("inf") || word.starts_with("-inf")) {
    return "found NaN or infinity; expected a finite number";
  }
  constexpr std::size_t kLongestMessage = 200;
  const std::string_view message = error.what();
  // What precedes the dash is the place, which we give in our own way.
  const std::size_t dash = message.find(" - ");
  return fmt::format(
      "invalid JSON: {}",
      message.substr(dash == std::string_view::npos ? 0 : dash + 3, kLongestMessage));
}

class TreeBuilder final : public json::json_sax_t {
 public:
  TreeBuilder(json& root, std::string_view text, const std::string& file, int firstLine)
      : root_(root), text_(text), file_(file), firstLine_(firstLine) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& value) override { return add(value); }
  bool start_object(std::size_t /*size*/) override { return open(json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    open_.back().key = name;
    if (open_.back().value->contains(name)) {
      fail(open_.size(),
           fmt::format("the key {} is repeated; each may appear once", inQuotes(name)));
    }
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const json::exception& error) override {
    const std::size_t offset = std::min(position == 0 ? 0 : position - 1, text_.size());
    SyntaxError syntax{text_.substr(0, offset), text_.substr(offset)};
    for (const OpenValue& level : open_)
      syntax.closers.insert(syntax.closers.begin(), level.value->is_object() ? '}' : ']');
    throw Error({file_, placeIn(text_, offset, firstLine_)}, explain(syntax, error));
  }

 private:
  struct OpenValue {
    json* value;
    bool inMap;
    std::string key;
  };

  json& place(json&& value) {
    if (open_.empty()) return root_ = std::move(value);
    const OpenValue& level = open_.back();
    if (level.value->is_object()) return (*level.value)[level.key] = std::move(value);
    if (level.inMap && level.value->size() == limits::kMapSide) {
      fail(open_.size() - 1, limits::mapTooLarge());
    }
    return level.value->emplace_back(std::move(value));
  }

  bool add(json&& value) {
    place(std::move(value));
    return true;
  }

  bool open(json&& container) {
    if (open_.size() == limits::kNesting) {
      fail(1, fmt::format("nesting is deeper than the limit of {} levels", limits::kNesting));
    }
    const bool inMap = !open_.empty() && open_.front().key == "map";
    json& placed = place(std::move(container));
    open_.push_back({&placed, inMap, ""});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  [[noreturn]] void fail(std::size_t levels, const std::string& cause) const {
    std::string pointer;
    for (std::size_t i = 0; i < levels; ++i) {
      const json& value = *open_[i].value;
      pointer =
          pointerTo(pointer, value.is_object() ? open_[i].key : std::to_string(value.size() - 1));
    }
    pointer = placeOf(pointer);
    throw Error(
        {file_, firstLine_ == 1 ? pointer : fmt::format("line {}: {}", firstLine_, pointer)},
        cause);
  }

  json& root_;
  std::string_view text_;
  const std::string& file_;
  int firstLine_;
  std::vector<OpenValue> open_;
};

}  // namespace

json parseJson(std::string_view bytes, const std::string& file, int firstLine) {
  const std::string_view text = plainText(bytes, file, firstLine);
  json root;
  TreeBuilder builder(root, text, file, firstLine);
  json::sax_parse(text.begin(), text.end(), &builder, json::input_format_t::json,
                  /*strict=*/true, /*ignore_comments=*/true);
  return root;
}

std::string pointerTo(const std::string& parent, std::string_view key) {
  return parent + '/' + replaceAll(replaceAll(key, "~", "~0"), "/", "~1");
}

std::string placeOf(std::string_view pointer) {
  std::string place;
  std::string hardToSee;
  for (const std::string_view step : split(pointer, '/')) {
    const std::string key = replaceAll(replaceAll(step, "~1", "/"), "~0", "~");
    place.append(key).push_back('/');
    if (key.find('/') != std::string::npos || (key.size() == 1 && trimmed(key).empty()))
      hardToSee = fmt::format(" (the key {})", inQuotes(key));
  }
  place.pop_back();
  return place + hardToSee;
}

}  // namespace gridcast::internal

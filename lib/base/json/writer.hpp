#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gridcast::internal {

/// JSON output on one line, with keys in the order given. nlohmann escapes the strings. Its `dump`
/// cannot give the released form, which scripts match: it writes {"x":1.0} for our {"x": 1}. It
/// also took 1.2 times as long for a line of a manifest.
class Json {
 public:
  // Implicit, so that {"key", value} pairs read as JSON does.
  // NOLINTBEGIN(google-explicit-constructor)
  Json() = default;  ///< null
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  Json(double value);           ///< Reads back exactly; null if not finite.
  Json(std::string_view text);  ///< Bytes that are not UTF-8 are replaced.
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  // NOLINTEND(google-explicit-constructor)

  /// `text` must be valid JSON on one line.
  static Json verbatim(std::string text);
  static Json list(const std::vector<Json>& items = {});
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

  /// Appends to a list.
  Json& push(const Json& item) { return insert(item.text_); }

  /// Appends to an object.
  Json& add(std::string_view key, const Json& value) {
    return insert(Json(key).text_ + ": " + value.text_);
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string line() const { return text_ + '\n'; }

 private:
  Json& insert(std::string_view text);

  std::string text_ = "null";
};

}  // namespace gridcast::internal

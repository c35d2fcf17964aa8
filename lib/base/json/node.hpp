#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/core/names.hpp"
#include "base/core/raster.hpp"
#include "base/core/vec2.hpp"
#include "base/system/file.hpp"

namespace gridcast::internal {

/// Where a value was written, which after `extends` and overrides may be one of many places.
struct Origin {
  std::string file;
  fs::path folder;     ///< What paths in it are relative to.
  std::string prefix;  ///< Goes before the pointer in messages.
};

/// By JSON pointer. Each entry holds for all below it, and "" must be present.
using Origins = std::map<std::string, Origin>;

/// The numbers that a key allows.
struct Range {
  enum class End { Included, Excluded };
  double least;
  double most;
  End low = End::Included;
  End high = End::Included;

  [[nodiscard]] bool contains(double value) const;
  [[nodiscard]] std::string toString() const;
};

constexpr Range kAnyNumber{-limits::kLongestLength, limits::kLongestLength};
constexpr Range kLength{limits::kShortestLength, limits::kLongestLength};
constexpr Range kShare{0, 1};

/// A value in a JSON tree, or the place where one is missing. Each reading checks the type and the
/// range, and throws an Error with the file, the pointer, what was found and what is allowed.
class Node {
 public:
  Node(const nlohmann::json* value, const Origins& origins, std::string pointer = "")
      : value_(value), origins_(&origins), pointer_(std::move(pointer)) {}

  /// Whether it is there and not null.
  explicit operator bool() const;
  [[nodiscard]] bool isNumber() const;
  [[nodiscard]] bool isText() const;
  [[nodiscard]] bool isList() const;
  [[nodiscard]] bool isObject() const;

  /// A member; missing if this is no object.
  Node operator[](std::string_view key) const;
  [[nodiscard]] Node at(std::size_t index) const;

  /// The length of a list, which `what` describes.
  [[nodiscard]] std::size_t length(std::string_view what, std::size_t least = 0,
                                   std::size_t most = SIZE_MAX) const;
  [[nodiscard]] std::vector<Node> items(std::string_view what, std::size_t least = 0,
                                        std::size_t most = SIZE_MAX) const;

  /// In code point order. A missing object has none.
  [[nodiscard]] std::vector<std::string> keys() const;
  void allowKeys(std::span<const std::string_view> known) const;

  /// Which of these keys it has, or "". Having two is an error.
  [[nodiscard]] std::string_view oneOf(std::initializer_list<std::string_view> choices) const;

  // Without a fallback, a missing value is an error.
  [[nodiscard]] double number(Range range, std::optional<double> fallback = {}) const;
  [[nodiscard]] int integer(int least, int most, std::optional<int> fallback = {}) const;
  [[nodiscard]] bool boolean(bool fallback) const;
  [[nodiscard]] const std::string& text(std::string_view what = "a string") const;
  [[nodiscard]] Color color() const;
  [[nodiscard]] Vec2 point() const;
  [[nodiscard]] Size size(int most) const;
  [[nodiscard]] Rect rect() const;
  [[nodiscard]] fs::path path() const;

  /// As JSON text; "null" if it is missing.
  [[nodiscard]] std::string dump() const;

  /// Any whole number that fits 64 bits, signed or not.
  [[nodiscard]] std::uint64_t bits() const;

  /// A list of whole numbers, read without making a Node of each.
  [[nodiscard]] std::vector<std::int64_t> integers(std::string_view what) const;

  template <class Enum>
  [[nodiscard]] Enum name(std::optional<Enum> fallback = {}) const {
    const auto value = isText() ? parseName<Enum>(text()) : *this ? std::nullopt : fallback;
    if (!value) expected(allowedNames<Enum>());
    return *value;
  }

  [[nodiscard]] const std::string& pointer() const { return pointer_; }
  [[nodiscard]] const Origin& origin() const;
  [[nodiscard]] Location location() const;
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void expected(std::string_view what) const;

 private:
  const nlohmann::json* value_;
  const Origins* origins_;
  std::string pointer_;
};

/// A list of keys, for `Node::allowKeys`.
template <class... Keys>
constexpr Names<sizeof...(Keys)> keyList(Keys... keys) {
  return {keys...};
}

}  // namespace gridcast::internal

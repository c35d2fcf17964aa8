#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/core/text.hpp"

// An enum gets its names from an overload of `namesOf(Enum)` that lists them in order.
namespace gridcast::internal {

template <std::size_t N>
using Names = std::array<std::string_view, N>;

template <class Enum>
constexpr std::string_view nameOf(Enum value) {
  return namesOf(value)[static_cast<std::size_t>(value)];
}

/// Matches in any letter case.
template <class Enum>
std::optional<Enum> parseName(std::string_view text) {
  const std::string lower = lowerCase(text);
  const auto names = namesOf(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == lower) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <class Enum>
std::string allowedNames() {
  return alternatives(namesOf(Enum{}));
}

}  // namespace gridcast::internal

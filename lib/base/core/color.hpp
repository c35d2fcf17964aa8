#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridcast::internal {

struct alignas(4) Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

constexpr Color kBlack{0, 0, 0};
constexpr Color kWhite{255, 255, 255};
constexpr Color kTransparent{0, 0, 0, 0};

/// The colour whose channels are `combine` of the channels of two others, alpha included.
template <class Combine>
constexpr Color eachChannel(Color x, Color y, Combine combine) {
  return {
      static_cast<std::uint8_t>(combine(x.r, y.r)), static_cast<std::uint8_t>(combine(x.g, y.g)),
      static_cast<std::uint8_t>(combine(x.b, y.b)), static_cast<std::uint8_t>(combine(x.a, y.a))};
}

/// Weights of `mix` run from 0 to this.
constexpr int kFullWeight = 256;

constexpr Color mix(Color from, Color to, int weight) {
  return eachChannel(from, to, [weight](int x, int y) {
    return (x * (kFullWeight - weight) + y * weight + kFullWeight / 2) / kFullWeight;
  });
}

/// Every channel times `alpha / 255`, rounded.
constexpr Color faded(Color color, int alpha) {
  return eachChannel(color, color,
                     [alpha](int x, int /*same*/) { return (x * alpha + 127) / 255; });
}

constexpr Color opaque(Color color) { return {color.r, color.g, color.b, 255}; }
constexpr Color premultiplied(Color color) { return faded(opaque(color), color.a); }

/// Lays a premultiplied colour over another.
constexpr Color over(Color front, Color back) {
  return eachChannel(front, faded(back, 255 - front.a), [](int x, int y) { return x + y; });
}

enum class Rounding { Nearest, Down };

/// Red, green and blue times `factor`, rounded and kept within 0 to 255.
constexpr Color shaded(Color color, double factor, Rounding rounding = Rounding::Nearest) {
  const double nudge = rounding == Rounding::Nearest ? 0.5 : 0;
  const auto shade = [=](int channel) {
    return static_cast<std::uint8_t>(std::clamp(channel * factor + nudge, 0.0, 255.0));
  };
  return {shade(color.r), shade(color.g), shade(color.b), color.a};
}

/// Reads "#rrggbb" or "#rrggbbaa" in any letter case.
std::optional<Color> parseColor(std::string_view text);
std::string toHex(Color color);

}  // namespace gridcast::internal

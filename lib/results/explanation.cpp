#include "results/explanation.hpp"

#include <fmt/format.h>

namespace gridcast::internal {

std::string Change::surfaceName() const {
  if (sprite) return fmt::format("sprite {}", *sprite);
  if (!cell || !face) return std::string(kindName());
  return fmt::format("{} {}, {}{}", kindName(), toString(*cell), nameOf(*face),
                     face == Face::Top ? "" : " face");
}

std::string Explanation::changeList() const {
  constexpr std::size_t kMostListed = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(changes.size(), kMostListed); ++i) {
    text +=
        fmt::format("{}{}: {}", i == 0 ? "" : "; ", changes[i].surfaceName(),
                    i == 0 ? counted(changes[i].pixels, "pixel") : withCommas(changes[i].pixels));
  }
  if (changes.size() > kMostListed)
    text += fmt::format("; and {} more", changes.size() - kMostListed);
  return text;
}

}  // namespace gridcast::internal

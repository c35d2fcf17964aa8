#include "scenes/import/placeholder.hpp"

#include "base/core/color.hpp"
#include "base/core/hash.hpp"

namespace gridcast::internal {

Json placeholderTexture(int number, std::string_view label) {
  const auto channel = [number](int index) {
    return static_cast<std::uint8_t>(64 + hashAt(0, number, index) % 160);
  };
  return Json::object({{"color", toHex({channel(0), channel(1), channel(2)})}, {"text", label}});
}

}  // namespace gridcast::internal

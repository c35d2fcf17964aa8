#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gridcast::internal {

/// Hands out map symbols: dense ones for walls and light ones for floors, and then other letters.
class SymbolPool {
 public:
  std::string next(bool isWall);

 private:
  std::string_view walls_ = "#ABCDEFGHIJKLMNOPQRSTUVWYZ123456789@%&$";
  std::string_view floors_ = ",:;_-~+=abcdefghijklmnopqrstuvwyz";
  std::uint32_t spare_ = 0xc0;
};

}  // namespace gridcast::internal

#include "scenes/import/symbol_pool.hpp"

#include <utf8/checked.h>

#include <array>

namespace gridcast::internal {

std::string SymbolPool::next(bool isWall) {
  std::string_view& pool = isWall ? walls_ : floors_;
  std::string symbol(pool.substr(0, 1));
  pool.remove_prefix(symbol.size());
  if (!symbol.empty()) return symbol;
  utf8::append(spare_++, std::back_inserter(symbol));
  // From the Latin letters on to Cyrillic, and then to the large blocks of Chinese ones.
  constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 3> kJumps{
      {{0x250, 0x400}, {0x480, 0x4e00}, {0xa000, 0x20000}}};
  for (const auto& [blockEnd, nextBlock] : kJumps) {
    if (spare_ == blockEnd) spare_ = nextBlock;
  }
  return symbol;
}

}  // namespace gridcast::internal

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/system/paths.hpp"

namespace gridcast::internal {

/// A running CRC-64, to detect accidental changes. It is not a cryptographic hash.
class Digest {
 public:
  void addBytes(std::string_view bytes);

  /// `addBytes` is `add` of the size, and then this for each part of the bytes.
  void addPart(std::string_view bytes);

  /// Numbers and enums only: a struct may have padding.
  template <class... Numbers>
  void add(const Numbers&... numbers) {
    static_assert((std::is_scalar_v<Numbers> && ...));
    (addPart({reinterpret_cast<const char*>(&numbers), sizeof numbers}), ...);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

  /// As 16 hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  std::uint64_t value_ = 0;
};

/// The digest of some bytes, as 16 hexadecimal digits.
std::string digestOf(std::string_view bytes);

/// Empty if nothing has that name, and "unreadable" if it is no file that can be read.
std::string digestOfFile(const fs::path& file);

}  // namespace gridcast::internal

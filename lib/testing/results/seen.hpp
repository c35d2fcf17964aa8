#pragma once

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// The digest that `accept --seen` takes. It is the sum, modulo 2^64, of a part for the golden
/// folder and one for each chosen picture, so the page can add it up for any choice.
class Seen {
 public:
  explicit Seen(const fs::path& golden);

  /// A case that cannot be accepted adds nothing.
  void add(const CaseResult& testCase);
  void add(const Removal& removal);

  /// As 16 hexadecimal digits, like the next two.
  [[nodiscard]] std::string text() const;

  template <class Item>
  static std::string partOf(const Item& item) {
    Seen part;
    part.add(item);
    return part.text();
  }

 private:
  Seen() = default;
  void addPart(std::initializer_list<std::string_view> fields);

  std::uint64_t sum_ = 0;
};

}  // namespace gridcast::internal
